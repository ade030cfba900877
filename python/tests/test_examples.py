"""The examples in the docstrings and in the manual."""

import doctest
import importlib
import pkgutil
import re
import runpy
from pathlib import Path

import numpy
import pytest

import mazewright

FOLDER = Path(__file__).resolve().parents[1]
MODULES = ["mazewright", *(f"mazewright.{module.name}" for module in pkgutil.iter_modules(mazewright.__path__))]


def test_the_docstrings():
    names = {"mazewright": mazewright, "numpy": numpy}
    outcomes = [doctest.testmod(importlib.import_module(name), extraglobs=names) for name in MODULES]
    assert sum(outcome.failed for outcome in outcomes) == 0 and sum(outcome.attempted for outcome in outcomes) > 40


@pytest.mark.parametrize("page", ["../docs/python.md", "../README.md", "README.md"])
def test_the_manual(page):
    blocks = re.findall(r"^```python\n(.*?)^```", (FOLDER / page).read_text(), re.DOTALL | re.MULTILINE)
    assert blocks
    Path("page.py").write_text("\n".join(blocks))
    runpy.run_path("page.py")


def test_the_tour_makes_the_manuals_pictures():
    runpy.run_path(str(FOLDER / "examples/tour.py"))
    pictures = sorted(path.name for path in Path().glob("*.png"))
    assert pictures == sorted(path.name for path in (FOLDER / "../docs/python").iterdir())
