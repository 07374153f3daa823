// The plate that carries the controls. It prints face up and all its trim starts at one
// height, so a single change of filament gives the second colour.

window = picture + [4, 4];

module hole(at, diameter) translate(at) circle(d = (diameter + 2 * play) / cos(180 / $fn));

module face_holes() {
    translate(picture_at) clipped(window, 1.5);
    for (control = buttons) hole(control[1], button.x);
    hole(go_at, go_button.x);
    hole(lamp_at, lamp.x);
    hole(buzzer_at, buzzer.x);
    if (encoder) hole(encoder_at, encoder_body.x);
    else translate(encoder_at - [16, 7]) stripes(5, 14);
    for (at = concat(face_screws, cradle_screws)) hole(at, screw.x, $fn = 8);
}

module octagon_ring(inside, thickness) {
    rotate(22.5) difference() {
        circle(d = (inside + 2 * thickness) / cos(22.5), $fn = 8);
        circle(d = inside / cos(22.5), $fn = 8);
    }
}

module bezel() {
    difference() {
        union() {
            clipped([73, 43], 8);
            clipped([88, 14], 4);
        }
        clipped([66, 36], 5);
    }
    if (panel == "small") {
        difference() { clipped(window + [7, 7], 5); clipped(window + [2, 2], 3); }
        for (turn = [0, 180]) rotate(turn) translate([-28, 12.5]) stripes(7, 3);
    }
}

module go_guard() {
    difference() {
        octagon_ring(go_button.y, 4.5);
        for (turn = [45, -45]) rotate(turn) square([60, 3], center = true);
    }
    translate([0, go_button.y / 2 + 10]) lettering("GO", 6, stretch = 1.5);
}

module trim() {
    translate(picture_at) bezel();
    translate(go_at) go_guard();
    translate([51, 105]) lettering("HACKDECK", 7, stretch = 1.25);
    translate([93, 101]) stripes(2, 8);
    translate(lamp_at) octagon_ring(lamp.y + 1, 1.6);
    translate(buzzer_at) octagon_ring(buzzer.y + 2, 1.6);
    for (control = buttons) translate(control[1] - [0, 16]) lettering(control[2], 4.8);
    stroke([[6, 27], [6, 39], [12, 45], [104, 45], [112, 37], [112, 8], [115, 5], [144, 5]], 1.2);
    if (encoder) translate(encoder_at) octagon_ring(encoder_body.y + 3, 1.6);
}

module plate() {
    linear_extrude(face_thickness) difference() { polygon(outline); face_holes(); }
}

module raised_trim() {
    translate([0, 0, face_thickness - 0.2]) linear_extrude(trim_height + 0.2) trim();
}

module face() { plate(); raised_trim(); }
