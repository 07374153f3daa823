// The wedge that holds the Pi. Every opening has a pointed top, so nothing has to bridge.

steep = 1.2;  // rise over run of every roof: 50 degrees
back_height = front_height + length * sin(tilt);

module footprint() scale([1, cos(tilt)]) polygon(outline);

// Drawn as seen from the side (y, z) or from the front (x, z), and given a thickness.
module across(from, to) {
    translate([from, 0, 0]) rotate([90, 0, 90]) linear_extrude(to - from) children();
}

module along(from, to) {
    translate([0, to, 0]) rotate([90, 0, 0]) linear_extrude(to - from) children();
}

module shell() {
    difference() {
        linear_extrude(back_height + 1) footprint();
        translate([0, 0, wall]) linear_extrude(back_height) offset(delta = -wall) footprint();
    }
}

module on_both_sides() {
    children();
    translate([width, 0, 0]) mirror([1, 0, 0]) children();
}

// They hang from the walls, which leaves the floor to the Pi.
module screw_bosses() {
    for (at = face_screws) if (at.x < width / 2) {
        y = at.y * cos(tilt) + 1;
        top = front_height + at.y * sin(tilt);
        along(y - 4.5, y + 4.5)
            polygon([[1, top + 3], [10, top + 3], [10, top - 8], [1, top - 8 - 9 * steep]]);
    }
}

module buttresses() {
    for (y = [14, 22, 96]) along(y, y + 5) {
        top = front_height + y * tan(tilt) - 3;
        polygon([[1, 0], [-5, 0], [-5, top - 14], [1, top]]);
    }
}

module front_ribs() {
    for (x = [47 : 6.75 : 75]) across(x, x + 3)
        polygon([[5, 0], [0, 0], [0, front_height - 12], [5, front_height - 4]]);
}

module standoffs() {
    multmatrix(on_pi) translate([0, 0, -standoff - 1]) linear_extrude(standoff + 1)
        for (at = pi_holes) translate(at) circle(d = 6, $fn = 8);
}

// One opening round a row of plugs.
module doorway(plugs) {
    left = min([for (plug = plugs) plug[0] - plug[2] / 2]) - 0.6;
    right = max([for (plug = plugs) plug[0] + plug[2] / 2]) + 0.6;
    sill = plugs[0][1] - plugs[0][3] / 2 - 0.6;
    eaves = sill + plugs[0][3] + 1.2;
    peak = [(left + right) / 2, eaves + steep * (right - left) / 2];
    polygon([[left, sill], [right, sill], [right, eaves], peak, [left, eaves]]);
}

module doorways() {
    multmatrix(on_pi) {
        along(-10, -1) doorway(back_plugs);
        if (side_plugs) across(pi_board.x + 3, pi_board.x + 15) doorway(side_plugs);
    }
}

module gills(from, count) {
    for (i = [0 : count - 1]) translate([from + 7 * i, 8])
        polygon([[0, 0], [0, 4.5], [16, 4.5 + 16 * steep], [16, 16 * steep]]);
}

module vents() {
    across(-1, wall + 1) gills(31, pi == "zero" ? 7 : 3);
    across(width - wall - 1, width + 1) gills(31, 7);
}

module pilot_holes() {
    multmatrix(on_face) translate([0, 0, -7]) linear_extrude(8)
        for (at = face_screws) translate(at) circle(d = pilot, $fn = 8);
    multmatrix(on_pi) translate([0, 0, pi_board.z - screw.y - play]) linear_extrude(screw.y)
        for (at = pi_holes) translate(at) circle(d = pilot, $fn = 8);
}

module base() {
    difference() {
        union() {
            shell();
            on_both_sides() { screw_bosses(); buttresses(); }
            front_ribs();
            standoffs();
        }
        multmatrix(on_face) translate([-10, -10, 0]) cube([width + 20, length + 30, 60]);
        doorways();
        vents();
        pilot_holes();
    }
}
