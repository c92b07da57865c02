"""Runs the examples of docs/integrations.md, which assert their own results."""

import re
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "integrations.md"
SETUP, *EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(example, tmp_path, monkeypatch):
    if "import spacy" in example:
        pytest.importorskip("spacy")
        pytest.importorskip("acrofast.integrations.spacy")
    monkeypatch.chdir(tmp_path)
    assert "\nassert " in example
    exec(SETUP + example, {})
