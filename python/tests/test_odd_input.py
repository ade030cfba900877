"""Every public call, with each argument in turn replaced by something odd."""

import contextlib

import numpy as np
import pytest

import mazewright

ODD = [
    *[
        None,
        True,
        -1,
        0,
        1,
        3,
        2**32 - 1,
        2**64 - 1,
        2**200,
        1.5,
        np.nan,
        np.inf,
        1j,
        "",
        "\0",
        "\ud800",
        "hex",
        b"",
        b"\xff",
    ],
    *[
        (),
        (0,),
        (0, 0),
        (1, 1),
        (-1, -1),
        (2**32, 0),
        (np.nan, 0),
        (None, None),
        ("a", "b"),
        [[]],
        [(0, 0)] * 3,
        {},
        {1: 2},
    ],
    *[
        np.s_[:, :],
        np.s_[9:, 9:],
        np.s_[::-1, 0],
        np.zeros((0, 2)),
        np.ones((3, 4), bool),
        np.ones((2, 2, 2)),
        object(),
    ],
]
UNIT = "moves corners profile unit_size avoid"
ROUTE = f"{UNIT} algorithm within in_sight nearest fewest_turns budget order"
FIELD = f"{UNIT} limit source_costs"
MAZE = "algorithm shape mask braid weave difficulty ends room_size"
TILES = [[1, 1, 1, 1], [1, 0, 5, 1], [1, 1, 1, 1]]


def grid():
    return mazewright.Grid(TILES)


def crowd():
    made = mazewright.Crowd(grid())
    made.add((0, 0), (2, 3))
    return made


def stepped(method):
    return lambda: lambda *given, **named: (getattr(made := crowd(), method)(*given, **named), made.step())


def edited(method):
    return lambda: lambda *given: (getattr(made := grid(), method)(*given), made.distances((0, 0)), made.to_bytes())


ENDS = [(0, 0), (2, 3)]
CALLS = [
    (lambda: mazewright.find_path, [TILES, *ENDS], f"{ROUTE} wall scale"),
    (lambda: mazewright.Grid, [TILES], "wall scale kinds wrap moves corners"),
    (lambda: mazewright.Maze, [TILES, *ENDS], "wall"),
    (lambda: mazewright.generate, [4, 4], f"{MAZE} seed"),
    (lambda: mazewright.data_set, [2, 17, 17], f"{MAZE} seed start_index threads"),
    (lambda: mazewright.read, [b"S.G"], "start goal format wall floor costs arrows strict level layers tile_ids"),
    (
        lambda: lambda **named: mazewright.book(**{"count": 1, "difficulty": 1, **named}),
        [],
        "count difficulty shape mask style per_page mazes sections title words paper margin bleed answers_per_page font",
    ),
    (lambda: grid().find_paths, [ENDS, ENDS], f"{ROUTE} paths threads"),
    (lambda: grid().build_index, [], "moves corners threads max_bytes"),
    (lambda: grid().distances, [ENDS], FIELD),
    (lambda: grid().flow, [ENDS], f"{FIELD} flee"),
    (lambda: grid().reach, [(0, 0), 3], f"{UNIT} stop_at"),
    (
        lambda: lambda *given, **named: grid().view(*given, **{"facing": "E", **named}),
        [(0, 0), 3],
        "facing degrees moves",
    ),
    (lambda: grid().can_see, [*ENDS, 3], "moves"),
    (lambda: grid().line, ENDS, "moves"),
    (lambda: grid().plan, [ENDS, ENDS[::-1]], "seconds seed moves"),
    (lambda: grid().__getitem__, [(0, 0)], ""),
    (edited("__setitem__"), [(0, 1), 2], ""),
    (edited("set_kind"), [(0, 1), 2], ""),
    (edited("set_opaque"), [(0, 1), True], ""),
    (edited("set_one_way"), [(0, 1), "N"], ""),
    (edited("add_link"), [*ENDS, 2], ""),
    (lambda: grid().find_path(*ENDS).holds, [0], ""),
    (lambda: grid().find_path(*ENDS).to_bytes, ["png"], "style ink heat cell_pixels"),
    (lambda: grid().distances(ENDS).to_bytes, ["svg"], "style ink heat cell_pixels"),
    (lambda: mazewright.generate(3, shape="circle").solve, [None, None], ROUTE),
    (lambda: mazewright.generate(5, shape="circle").neighbours, [(0, 0)], ""),
    (stepped("add"), [(0, 2), (0, 0)], "unit_size profile"),
    (stepped("place"), [0, (0, 1)], ""),
    (stepped("set_goal"), [0, (0, 1)], ""),
    (stepped("set_held"), [0, True], ""),
    (stepped("stuck"), [1], ""),
    (stepped("step"), [5], ""),
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("make", "arguments", "options"), CALLS)
def test_odd_input_is_answered_or_refused(make, arguments, options):
    make()(*arguments)
    for odd in ODD:
        variants = [([*arguments[:index], odd, *arguments[index + 1 :]], {}) for index in range(len(arguments))]
        for given, named in variants + [(arguments, {name: odd}) for name in options.split()]:
            # A panic in Rust is none of these.
            with contextlib.suppress(ValueError, TypeError, IndexError, OSError, MemoryError):
                make()(*given, **named)
