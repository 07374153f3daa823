"""Every variant of the case, as OpenSCAD exports it, against the room that its parts take."""

import functools
import itertools
import json
import math
import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold, Mesh

from tests.tools import need

DECK = Path(__file__).parents[2] / "hardware/enclosure/deck.scad"
PIS, PANELS = ("zero", "4b"), ("large", "small")
PRINTS = [
    *(("base", {"pi": pi}) for pi in PIS),
    *(("cradle", {"panel": panel}) for panel in PANELS),
    *(("face", {"panel": p, "encoder": e}) for p in PANELS for e in (False, True)),
]
VARIANTS = [
    {"pi": pi, "panel": panel, "encoder": encoder}
    for pi, panel, encoder in itertools.product(PIS, PANELS, (False, True))
]
TOUCHING = 0.5  # mm³: what rounding in an STL file leaves between faces that meet


def label(value):
    return "-".join(map(str, value.values())) if isinstance(value, dict) else value


def openscad(form, part, **settings):
    defines = [f"-D{key}={json.dumps(value)}" for key, value in {"part": part, **settings}.items()]
    command = [need("openscad"), "--hardwarnings", "--export-format", form, "-o", "-"]
    return subprocess.run([*command, *defines, DECK], capture_output=True, check=True).stdout


@functools.cache
def printed(part, **settings):
    stl = trimesh.util.wrap_as_stream(openscad("asciistl", part, **settings))
    return trimesh.load_mesh(stl, file_type="stl")


def solid(mesh):
    return Manifold(Mesh(mesh.vertices.astype(np.float32), mesh.faces.astype(np.uint32)))


def block(shape, size, placement):
    if shape == "rod":
        body = Manifold.cylinder(size[2], size[0] / 2, size[0] / 2, 48)
    else:
        body = Manifold.cube(size).translate((-size[0] / 2, -size[1] / 2, 0))
    return body.transform(placement[:3])


def assembled(pi="zero", panel="large", encoder=False, **sizes):
    """Each print and each bought part by name, in its place in the finished deck."""
    echo = openscad("echo", "measurements", pi=pi, panel=panel, encoder=encoder, **sizes)
    on_face, on_cradle, fittings = json.loads(echo.removeprefix(b"ECHO: "))
    parts = defaultdict(Manifold)
    for name, *shape in fittings:
        parts[name] += block(*shape)
    parts["base"] = solid(printed("base", pi=pi))
    parts["face"] = solid(printed("face", panel=panel, encoder=encoder)).transform(on_face[:3])
    parts["cradle"] = solid(printed("cradle", panel=panel)).transform(on_cradle[:3])
    return dict(parts)


def clash(one, other):
    return (one ^ other).volume() > TOUCHING


def clashes(parts):
    pairs = itertools.combinations(sorted(parts), 2)
    return [(one, other) for one, other in pairs if clash(parts[one], parts[other])]


def overhang(mesh):
    """The area off the bed that faces down by more than 45 degrees. A bridge counts too."""
    steep = mesh.face_normals[:, 2] < -math.sin(math.radians(45))
    aloft = mesh.triangles_center[:, 2] > mesh.bounds[0, 2] + 0.001
    return mesh.area_faces[steep & aloft].sum()


@pytest.mark.parametrize(("part", "settings"), PRINTS, ids=label)
class TestEachPrint:
    def test_is_one_watertight_piece(self, part, settings):
        mesh = printed(part, **settings)
        assert mesh.is_volume
        assert len(solid(mesh).decompose()) == 1

    def test_needs_no_supports(self, part, settings):
        assert overhang(printed(part, **settings)) == 0

    def test_lies_on_a_180_mm_bed(self, part, settings):
        mesh = printed(part, **settings)
        assert mesh.bounds[0, 2] == 0
        assert max(mesh.extents) <= 180


@pytest.mark.parametrize("variant", VARIANTS, ids=label)
def test_nothing_clashes(variant):
    parts = assembled(**variant)
    assert all(part.volume() > 0 for part in parts.values())
    assert clashes(parts) == []


@pytest.mark.parametrize("panel", PANELS)
def test_the_panel_cannot_move_a_millimetre(panel):
    parts = assembled(panel=panel)
    holder = parts["cradle"] + parts["face"]
    for nudge in (*np.eye(3), *-np.eye(3)):
        assert clash(parts["panel"].translate(nudge), holder), nudge


@pytest.mark.parametrize("pi", PIS)
def test_all_twelve_screws_have_plastic_to_bite(pi):
    parts = assembled(pi=pi)
    holder = parts["base"] + parts["cradle"]
    screws = parts["screw"].decompose()
    assert len(screws) == 12
    assert all(clash(screw.translate((0.5, 0, 0)), holder) for screw in screws)


def test_a_button_too_deep_for_the_case_is_noticed():
    assert clashes(assembled(go_button=[24, 31, 50])) == [("base", "go")]


def test_a_face_printed_upside_down_is_noticed():
    face = printed("face", panel="large", encoder=False)
    assert overhang(face.copy().apply_scale((1, -1, -1))) > 1000


@pytest.mark.parametrize("settings", [{"pi": "5"}, {"panel": "2.42"}, {"part": "lid"}], ids=label)
def test_an_unknown_choice_is_refused(settings):
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        openscad("asciistl", **{"part": "base", **settings})
    assert b"Assertion" in refusal.value.stderr


def test_a_panel_that_would_reach_the_cradles_screws_is_refused():
    assert openscad("asciistl", "cradle", large_picture_offset=[5, 0]).startswith(b"solid")
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        openscad("asciistl", "cradle", large_picture_offset=[-7, 0])
    assert b"too far off centre" in refusal.value.stderr
