"""Data flows one way: code uses only what docs/architecture.md lists before it."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TREES = {
    "csrc": r'#include "(\w+)/',
    "src/acrofast": r"from acrofast(?:\.| import )([a-z]\w*)",
}


def listed(tree):
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    table = page.partition(f"| In `{tree}/` |")[2].partition("\n\n")[0]
    return [name for cell in re.findall(r"^\| (.*?) \|", table, re.MULTILINE) for name in re.findall(r"`(\w+)", cell)]


@pytest.mark.parametrize("tree", TREES)
def test_code_uses_only_earlier_layers(tree):
    order, backwards = listed(tree), []
    for path in (path for path in (ROOT / tree).rglob("*") if path.suffix in (".h", ".cpp", ".py")):
        layer = Path(path.relative_to(ROOT / tree).parts[0]).stem
        if not layer.startswith("__"):
            allowed = order[: order.index(layer) + 1]
            used = re.findall(TREES[tree], path.read_text(encoding="utf-8"))
            backwards += (f"{path.relative_to(ROOT)} uses {other}" for other in used if other not in allowed)
    assert backwards == []


def test_only_the_bindings_know_python():
    knowing = [path for path in (ROOT / "csrc").rglob("*.*") if re.search("pybind11|Python.h", path.read_text("utf-8"))]
    assert {path.parent.name for path in knowing} == {"bindings"}
