// The deck's case, in three prints that need no supports. All sizes are in millimetres.
// Choose in OpenSCAD's Customizer, or:  openscad -D 'part="face"' -o face.stl deck.scad

/* [Build] */
part = "assembled"; // [assembled, exploded, prints, base, face, cradle, measurements]
pi = "zero"; // [zero:Pi Zero 2 W, 4b:Pi 4]
panel = "large"; // [large:2.42 inch, small:0.96 inch]
encoder = false;

/* [2.42 inch panel: measure yours] */
// Width, height, and thickness from the front of the glass to the back of the board
large_board = [71, 43.5, 5.5];
// From the middle of the board to the middle of the picture: right, up
large_picture_offset = [0.0, 0.0];

/* [0.96 inch panel: measure yours] */
small_board = [27.5, 28, 3.2];
small_picture_offset = [0.0, 2.0];

/* [Controls: thread, width across the nut's corners, depth with wires] */
button = [16, 22, 28];
go_button = [24, 31, 40];
encoder_body = [7, 19, 16];
lamp = [5, 6, 20];
buzzer = [12, 12, 20];

/* [Case] */
// Added all round each part that goes into a hole or a pocket
play = 0.2;
wall = 2.4;
front_height = 32;
tilt = 15;
// The hole in which an M2.5 screw cuts its own thread
pilot = 2.2;

/* [Hidden] */
$fn = 24;

assert(pi == "zero" || pi == "4b", "pi must be \"zero\" or \"4b\"");
assert(panel == "large" || panel == "small", "panel must be \"large\" or \"small\"");

include <layout.scad>
include <lettering.scad>
include <base.scad>
include <face.scad>
include <cradle.scad>
include <fittings.scad>
include <views.scad>

if (part == "base") base();
else if (part == "face") face();
else if (part == "cradle") cradle();
else if (part == "assembled") deck(lift = 0);
else if (part == "exploded") deck(lift = 42);
else if (part == "prints") prints();
else if (part == "measurements") echo([on_face, on_cradle, fittings]);
else assert(false, str("there is no part called ", part));
