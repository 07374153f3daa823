"""A picture that shows at a glance whether the panel type is right."""

from PIL import Image, ImageDraw

from hackdeck.devices.panel.frames import HEIGHT, WIDTH

TOOTH = 4


def panel_pattern() -> Image.Image:
    """A thin frame on the very edge, with a tooth pointing at each side. The middle is free.

    With the wrong type the picture is two columns out: one side of the frame falls off the
    glass, and a stripe of noise or a gap shows beside the other.
    """
    image = Image.new("1", (WIDTH, HEIGHT))
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=255)
    middle = HEIGHT // 2
    for tip, base in ((2, 2 + TOOTH), (WIDTH - 3, WIDTH - 3 - TOOTH)):
        draw.polygon([(tip, middle), (base, middle - TOOTH), (base, middle + TOOTH)], fill=255)
    return image
