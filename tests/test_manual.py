"""Runs the Python examples of the manual, which assert their own results."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md", "docs/hebrew.md", "docs/adding-a-language.md"])
def test_page(page):
    code = "\n".join(examples(page))
    assert "\nassert " in code
    exec(code, {})


SETUP, *INTEGRATIONS = examples("docs/integrations.md")


@pytest.mark.parametrize("example", INTEGRATIONS, ids=range(len(INTEGRATIONS)))
def test_integration(example):
    if "import spacy" in example:
        pytest.importorskip("spacy")
        pytest.importorskip("acrofast.integrations.spacy")
    assert "\nassert " in example
    exec(SETUP + example, {})


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
