"""The installed package. `scripts/python` runs these on the wheel, outside the repository."""

import json
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import wayless

CORNERS = np.array([[0, 0, 0], [0, 0, 10], [20, 0, 10], [20, 0, 0]], dtype=np.float32)
FACES = [[0, 1, 2], [0, 2, 3]]
WEST, EAST, NOWHERE = (2, 0, 5), (18, 0, 5), (99, 0, 0)
COMMAND = Path(sys.executable).with_name("wayless")
FOLDER = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    shutil.copy(FOLDER / "../../docs/guides/arena.map", tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def yard():
    return wayless.build(CORNERS, FACES)


def test_the_guide_runs():
    names = {}
    exec(
        "".join(re.findall(r"```python\n(.*?)```", (FOLDER / "README.md").read_text(), re.S)), names
    )
    assert names["route"].legs and names["table"].shape == (10, 1000)
    assert Path("arena.glb").read_bytes().startswith(b"glTF")


def test_the_command_and_the_package_agree():
    subprocess.run([COMMAND, "demo", "--save", "demo.wnav"], check=True)
    nav = wayless.open(Path("demo.wnav"))
    words = [COMMAND, "route", "demo.wnav", "--from", "spawn:0", "--to", "spawn:1", "--json"]
    printed = json.loads(subprocess.check_output(words))
    route = nav.route("spawn:0", "spawn:1")
    assert [(it.kind, list(it.end)) for it in route.legs] == [
        (it["kind"], it["to"]) for it in printed["legs"]
    ]
    assert (
        nav.route("spawn:0", "spawn:1", wayless.Filter(without=["drop", "jump"])).seconds
        > route.seconds
    )
    assert nav.places[0].name == "spawn:0"
    assert nav.check().is_clean and nav.check().findings["traps"] == []
    assert nav.picture(route, size=(320, 200)).png[16:24] == bytes([0, 0, 1, 64, 0, 0, 0, 200])
    assert nav._repr_png_().startswith(b"\x89PNG")
    assert subprocess.run([COMMAND, "info", "missing.wnav"]).returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal to send")
def test_ctrl_c_ends_the_viewer():
    with subprocess.Popen(
        [COMMAND, "view", "arena.map", "--no-open"], stdout=subprocess.PIPE
    ) as viewer:
        assert viewer.stdout.readline().startswith(b"http://127.0.0.1:")
        viewer.send_signal(signal.SIGINT)
        assert viewer.wait(30) == -signal.SIGINT


def test_batches_give_what_single_queries_do(yard):
    world = wayless.World(yard)
    world.add_hull(CORNERS / 5 + [[0, 0, 0], [0, 3, 0], [0, 0, 0], [0, 3, 0]], at=(9, 0, 4))
    starts = np.vstack([world.random_positions(20), [NOWHERE]])
    goals = world.random_positions(42, seed=1)[::2]
    seconds, points, offsets = world.routes(starts, goals)
    for nth in range(20):
        route = world.route(starts[nth], goals[nth])
        assert seconds[nth] == route.seconds
        assert np.array_equal(points[offsets[nth] : offsets[nth + 1]], route.points)
    assert seconds[20] == np.inf and offsets[20] == offsets[21] == len(points)
    np.testing.assert_allclose(world.travel_times(starts, goals).diagonal(), seconds, rtol=0.1)
    assert list(world.locate(np.asfortranarray(starts)) >= 0) == [True] * 20 + [False]
    shares, normals = yard.cast_rays([[5, 1, 5], [5, 1, 5]], [[5, -3, 5], [6, 1, 5]])
    np.testing.assert_allclose(shares, [0.25, np.inf], atol=0.01)
    np.testing.assert_allclose(normals, [[0, 1, 0], [0, 0, 0]], atol=1e-6)
    assert yard.travel_times([], goals).shape == (0, 21) and yard.locate([[np.nan] * 3])[0] == -1


def test_a_batch_lets_other_threads_run(yard):
    world, positions, refusals = wayless.World(yard), yard.random_positions(20_000), []
    batch = threading.Thread(target=world.routes, args=(positions, positions[::-1].copy()))
    batch.start()
    # The world is borrowed only while the batch runs.
    while batch.is_alive() and not refusals:
        with pytest.raises((wayless.ChangeError, RuntimeError)) as refusal:
            world.remove(1)
        refusals += [refusal] if refusal.type is RuntimeError else []
    batch.join()
    assert refusals


@pytest.mark.parametrize(
    ("kind", "words", "call"),
    [
        (wayless.FileError, "missing.bsp", lambda _: wayless.open("missing.bsp")),
        (wayless.FileError, "arena.map", lambda it: it.save("arena.map")),
        (wayless.FileError, "arena.map", lambda it: it.export("obj", "arena.map")),
        (wayless.BuildError, "vertex 7", lambda _: wayless.build(CORNERS, [[0, 1, 7]])),
        (wayless.BuildError, "mesh", lambda _: wayless.build(CORNERS, FACES, up="z")),
        (wayless.PlaceError, "spawn", lambda it: it.route("spawn", EAST)),
        (wayless.OffMapError, "goal", lambda it: it.route(WEST, NOWHERE)),
        (wayless.OffMapError, ".", lambda it: wayless.Crowd(it).add(NOWHERE)),
        (wayless.ExportError, ".", lambda it: it.export("yapb", "yard.graph")),
        (wayless.ChangeError, ".", lambda it: wayless.World(it).set_door(0, "open")),
        (ValueError, "-1", lambda _: wayless.build(CORNERS, [[0, 1, -1]])),
        (ValueError, "radius", lambda _: wayless.build(CORNERS, FACES, radius=-1)),
        (ValueError, "keyword", lambda _: wayless.open("built.wnav", radius=1)),
        (ValueError, "shape", lambda it: it.locate(WEST)),
        (ValueError, "2 starts and 1", lambda it: it.routes([WEST, WEST], [EAST])),
        (ValueError, "flight", lambda _: wayless.Filter(without=["flight"])),
    ],
)
def test_each_failure_has_its_kind_and_says_why(yard, kind, words, call):
    with pytest.raises(kind, match=words):
        call(yard)


def test_all_that_is_public_has_a_docstring():
    for name in wayless.__all__:
        item = getattr(wayless, name)
        members = [it for key, it in getattr(item, "__dict__", {}).items() if key[0] != "_"]
        assert all(it.__doc__ for it in [item, *members]), name
