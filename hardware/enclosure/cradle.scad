// Holds the panel against the back of the face by its edges and corners, because the
// boards' own mounting holes differ from maker to maker.

pocket = [board.x, board.y] + 2 * [play, play];

module cradle_body() {
    difference() {
        hull() {
            translate(board_at) square(pocket + 2 * [wall, wall], center = true);
            for (at = cradle_screws) translate(at) rotate(22.5) circle(d = 8, $fn = 8);
        }
        for (at = cradle_screws) translate(at) circle(d = pilot, $fn = 8);
        translate(board_at) {
            square(pocket - [2 * ledge.x, 0], center = true);
            square(pocket - [0, 2 * ledge.x], center = true);
        }
    }
}

module cradle() {
    assert(abs(board_at.x - picture_at.x) + pocket.x / 2 <= cradle_screws[3].x - picture_at.x - pilot,
        "the panel is too wide, or too far off centre, to fit between the cradle's screws");
    difference() {
        linear_extrude(cradle_height) cradle_body();
        translate([board_at.x, board_at.y, ledge.y]) linear_extrude(cradle_height)
            square(pocket, center = true);
    }
}
