// The pictures in the build guide.

body_colour = "#525a6b";
trim_colour = "#ffd21e";
colours = [
    ["go", "#ff2e63"], ["lamp", "#ff4030"], ["buzzer", "#15171c"], ["encoder", "#15171c"],
    ["panel", "#06080c"], ["pi", "#1f9d55"], ["pi wires", "#e8833a"], ["panel wires", "#e8833a"],
];

function colour_of(name) = [for (c = colours) if (c[0] == name) c[1], "#c3c9d4"][0];

module draw(blocks) {
    for (block = blocks) if (block[0] != "line of sight" && block[0] != "card")
        color(colour_of(block[0])) multmatrix(block[3]) linear_extrude(block[2].z)
            if (block[1] == "rod") circle(d = block[2].x, $fn = 48);
            else square([block[2].x, block[2].y], center = true);
}

module painted_face() {
    color(body_colour) plate();
    color(trim_colour) raised_trim();
}

module lit_picture() {
    color("#5ff5ff") multmatrix(on_face) translate(picture_at) linear_extrude(0.1)
        scale(picture.x / 55) {
            translate([0, 4]) lettering("HACK", 10, stretch = 1.1);
            translate([-23, -10]) stripes(9, 5);
        }
}

module deck(lift) {
    color(body_colour) render() base();
    draw(pi_blocks);
    translate([0, 0, lift]) color("#8a93a6") multmatrix(on_cradle) render() cradle();
    translate([0, 0, 1.7 * lift]) { draw(panel_blocks); lit_picture(); }
    translate([0, 0, 3.7 * lift]) {
        multmatrix(on_face) painted_face();
        draw(controls);
        if (lift == 0) draw(screws);
    }
}

module prints() {
    color(body_colour) render() base();
    translate([width + 20, 0, 0]) painted_face();
    translate([width + 40, -115, 0]) color("#8a93a6") render() cradle();
}
