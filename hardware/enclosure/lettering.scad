// Stencil capitals drawn as strokes on a 4 x 6 grid, so that no font has to be installed.

glyphs = [
    ["A", [[[0, 0], [0, 4.5], [1.5, 6], [4, 6], [4, 0]], [[0, 2.5], [4, 2.5]]]],
    ["B", [[[0, 3], [0, 6], [3, 6], [3, 3]], [[0, 3], [4, 3], [4, 1], [3, 0], [0, 0], [0, 3]]]],
    ["C", [[[4, 6], [1.5, 6], [0, 4.5], [0, 0], [4, 0]]]],
    ["D", [[[0, 0], [0, 6], [2.5, 6], [4, 4.5], [4, 0], [0, 0]]]],
    ["E", [[[4, 6], [0, 6], [0, 0], [4, 0]], [[0, 3], [3, 3]]]],
    ["G", [[[4, 6], [1.5, 6], [0, 4.5], [0, 0], [4, 0], [4, 3], [2.4, 3]]]],
    ["H", [[[0, 0], [0, 6]], [[4, 0], [4, 6]], [[0, 3], [4, 3]]]],
    ["K", [[[0, 0], [0, 6]], [[0, 3], [1.5, 3], [4, 5.5]], [[1.5, 3], [4, 0.5], [4, 0]]]],
    ["O", [[[0, 0], [0, 4.5], [1.5, 6], [4, 6], [4, 1.5], [2.5, 0], [0, 0]]]],
    ["^", [[[-1, 1.5], [2, 4.5], [5, 1.5]]]],
    ["v", [[[-1, 4.5], [2, 1.5], [5, 4.5]]]],
];

module stroke(points, thickness) {
    for (i = [1 : len(points) - 1]) hull()
        for (end = [points[i - 1], points[i]]) translate(end) square(thickness, center = true);
}

// Centred on the origin.
module lettering(word, height, stretch = 1) {
    unit = height / 6;
    scale([unit * stretch, unit]) for (i = [0 : len(word) - 1])
        translate([6.5 * (i - (len(word) - 1) / 2) - 2, -3])
            for (points = glyphs[search(word[i], glyphs)[0]][1]) stroke(points, 1.125);
}
