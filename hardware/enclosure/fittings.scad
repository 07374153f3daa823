// The room that each bought part takes, with its plugs and wires. The pictures draw these
// blocks and the tests check them against the prints and each other.
// A block is [part, "box" or "rod", size, placement]; it stands centred on its placement.

function box(name, frame, at, size, from) =
    [name, "box", size, frame * moved([at.x, at.y, from])];
function rod(name, frame, at, diameter, from, to) =
    [name, "rod", [diameter, diameter, to - from], frame * moved([at.x, at.y, from])];

jumper_height = 22;  // a header, the jumper plug on it, and the wire's bend

function control(name, at, size, cap) = [
    rod(name, on_face, at, size.y, -size.z, 0),
    rod(name, on_face, at, size.x, 0, face_thickness),
    rod(name, on_face, at, cap.x, face_thickness, face_thickness + cap.y),
];

controls = concat(
    [for (each_button = buttons)
        each control(each_button[0], each_button[1], button, [button.x + 3, 3])],
    control("go", go_at, go_button, [go_button.x + 4, 4]),
    control("lamp", lamp_at, lamp, [lamp.x, 4]),
    control("buzzer", buzzer_at, buzzer, [buzzer.x, 1]),
    encoder ? control("encoder", encoder_at, encoder_body, [18, 15]) : []
);

// The pins run along the top edge of most boards, and down the left of some large ones.
panel_blocks = [
    box("panel", on_face, board_at, board, -board.z),
    box("panel wires", on_face, board_at + [0, board.y / 2 - 2], [18, 3, jumper_height],
        -board.z - jumper_height),
    if (panel == "large")
        box("panel wires", on_face, board_at - [board.x / 2 - 2, 0], [3, 18, jumper_height],
            -board.z - jumper_height),
    box("line of sight", on_face, picture_at, [picture.x, picture.y, 20], 0),
];

pi_blocks = [
    box("pi", on_pi, pi_board / 2, pi_board, 0),
    box("pi", on_pi, [32.5, pi_board.y / 2], [50, pi_board.y, 2.5], -2.5),  // solder tails
    box("pi wires", on_pi, [32.5, pi_board.y - 3.5], [51, 5, jumper_height], pi_board.z),
    box("card", on_pi, [-7.5, pi == "zero" ? 16.9 : 28], [15, 12, 1.5], pi == "zero" ? 1.5 : -1.5),
    if (pi == "zero") box("pi", on_pi, [12.4, 3], [11.5, 7.5, 3.5], pi_board.z),  // HDMI
    if (pi == "4b") each [
        box("pi", on_pi, [77.25, 28], [21.5, 52, 16], pi_board.z),  // USB and Ethernet
        box("pi", on_pi, [54, 5], [7, 15, 6], pi_board.z),  // audio
        box("pi", on_pi, [29, 32.5], [15, 15, 8], pi_board.z),  // a heat sink
    ],
];

plugs = [
    for (plug = back_plugs)
        box("plug", on_pi, [plug[0], -13.5], [plug[2], 24, plug[3]], plug[1] - plug[3] / 2),
    for (plug = side_plugs)
        box("plug", on_pi, [pi_board.x + 15.5, plug[0]], [24, plug[2], plug[3]],
            plug[1] - plug[3] / 2),
];

// A screw's core, which every hole must clear, and its head. The Pi's block has no holes, so
// a core there stops at the board's underside.
function screwed(frame, at, seat, core_top) = [
    rod("screw", frame, at, 1.9, seat - screw.y, core_top),
    rod("screw head", frame, at, 4.5, seat, seat + 2.5),
];

screws = [
    for (at = concat(face_screws, cradle_screws))
        each screwed(on_face, at, face_thickness, face_thickness),
    for (at = pi_holes) each screwed(on_pi, at, pi_board.z, 0),
];

fittings = concat(controls, panel_blocks, pi_blocks, plugs, screws);
