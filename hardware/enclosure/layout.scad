// Where everything goes. Places on the face are measured from its front left corner.

width = 160;
length = 116;
depth = length * cos(tilt);
face_thickness = 3;
trim_height = 1.2;
screw = [2.5, 8];

outline = [
    [12, 0], [40, 0], [44, 4], [80, 4], [84, 0], [width - 12, 0], [width, 12],
    [width, length - 6], [width - 6, length], [6, length], [0, length - 6], [0, 12],
];
face_screws = [for (x = [6, width - 6], y = [18, 104]) [x, y]];

picture_at = [61, 74];
buttons = [
    ["back", [26, 29], "BACK"], ["up", [50, 29], "^"], ["down", [74, 29], "v"],
    ["ok", [98, 29], "OK"],
];
go_at = [133, 62];
encoder_at = [133, 23];
lamp_at = [118, 103];
buzzer_at = [136, 102];

picture = panel == "large" ? [55, 27.5] : [21.7, 10.8];
board = panel == "large" ? large_board : small_board;
board_at = picture_at - (panel == "large" ? large_picture_offset : small_picture_offset);
ledge = [4, 2];  // the side and thickness of the four corners that the board rests on
cradle_height = board.z + play + ledge.y;
cradle_screws = [for (x = [-44, 44], y = [-16, 16]) picture_at + [x, y]];

// Places on a Pi are measured as on its maker's drawing, from the corner by the card and
// the power edge. It lies turned half round, so that the power edge faces the back wall.
pi_board = pi == "zero" ? [65, 30, 1.5] : [85, 56, 1.5];
pi_holes = [for (x = [3.5, 61.5], y = [3.5, pi_board.y - 3.5]) [x, y]];
standoff = 5;
pi_corner = [wall + 89.5, depth - wall - (pi == "zero" ? 2 : 3), wall + standoff];

// The plugs that pass through the walls: centre along the edge, centre above the board's
// underside, width, height.
back_plugs = pi == "zero" ? [[41.4, 2.9, 11.5, 8], [54, 2.9, 11.5, 8]] : [[11.2, 3.1, 13, 8]];
side_plugs = pi == "zero" ? [] : [[27, 9.8, 17, 18]];

function moved(by) = [[1, 0, 0, by.x], [0, 1, 0, by.y], [0, 0, 1, by.z], [0, 0, 0, 1]];

// Each of these takes a part from its own coordinates to its place in the finished deck.
on_face = [
    [1, 0, 0, 0], [0, cos(tilt), -sin(tilt), 0], [0, sin(tilt), cos(tilt), front_height],
    [0, 0, 0, 1],
];
on_cradle = on_face * moved([0, 0, -cradle_height]);
on_pi = moved(pi_corner) * [[-1, 0, 0, 0], [0, -1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];

module clipped(size, corner) {
    offset(delta = corner, chamfer = true) square(size - 2 * [corner, corner], center = true);
}

// Leaning bars, as on hazard tape, from the origin rightward.
module stripes(count, height, bar = 2.4) {
    for (x = [0 : count - 1]) translate([x * 2 * bar, 0])
        polygon([[0, 0], [bar, 0], [bar + height * 0.7, height], [height * 0.7, height]]);
}
