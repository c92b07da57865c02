"""The lines of each export format. Whatever a sense holds, it stays text in the program that reads them."""

import hashlib
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

import msgspec

from acrofast.formats.spreadsheet import CSV_START, csv_line, guarded, tsv_line
from acrofast.results import Sense

Direction = Literal["both", "expand", "abbreviate"]

_COLUMNS = ["acronym", "expansion", "score", "share", "source", "id", "acronym_count", "expansion_count"]
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def _one_line(text: str) -> str:
    return _BREAKS.sub(" ", text).strip()


def jsonl_lines(senses: Iterable[Sense]) -> Iterator[str]:
    for sense in senses:
        yield json.dumps(msgspec.structs.asdict(sense), ensure_ascii=False) + "\n"


def _table(senses: Iterable[Sense]) -> Iterator[list[str]]:
    yield _COLUMNS
    for sense in senses:
        values = (getattr(sense, column) for column in _COLUMNS)
        yield [
            f"{value:.4f}" if isinstance(value, float) else guarded(_one_line("" if value is None else str(value)))
            for value in values
        ]


def tsv_lines(senses: Iterable[Sense]) -> Iterator[str]:
    return map(tsv_line, _table(senses))


def csv_lines(senses: Iterable[Sense]) -> Iterator[str]:
    yield CSV_START
    yield from map(csv_line, _table(senses))


def solr_lines(senses: Iterable[Sense], direction: Direction) -> Iterator[str]:
    """One-way rules only. In an equivalence, `expand=false` would map two senses to one acronym, and so join them."""
    yield "# Acronyms from acrofast. Load with synonym_graph, in the search analyser only.\n"
    for sense in senses:
        acronym = _one_line(sense.acronym)
        spellings: dict[str, str] = {}
        # The variants of a single clipped word may be other words, which a rule would make synonyms: חבר, חברה.
        variants = () if sense.acronym.endswith("'") else sense.variants
        for spelling in map(_one_line, (sense.expansion, *variants)):
            if _is_searchable(spelling) and spelling.casefold() != acronym.casefold():
                spellings.setdefault(spelling.casefold(), spelling)
        if not spellings or not _is_searchable(acronym):
            continue
        short, long = _solr_term(acronym), ", ".join(map(_solr_term, spellings.values()))
        if direction != "abbreviate":
            yield f"{short} => {short}, {long}\n"
        if direction != "expand":
            yield f"{long} => {long}, {short}\n"


def _is_searchable(term: str) -> bool:
    """A term that leaves no token fails the whole file, and one that leaves one letter (C++) fires on that letter."""
    return sum(sign.isalpha() or sign.isdecimal() for sign in term) > 1


def _solr_term(term: str) -> str:
    return re.sub(r"[\\,#=]", r"\\\g<0>", term)


def latex_lines(senses: Iterable[Sense]) -> Iterator[str]:
    yield "% Acronyms from acrofast, for the glossaries package.\n"
    uses: Counter[str] = Counter()
    for sense in senses:
        label = _latex_label(sense.acronym)
        uses[label] += 1
        number = f"-{uses[label]}" if uses[label] > 1 else ""
        short, long = (_one_line(form).translate(_LATEX) for form in (sense.acronym, sense.expansion))
        yield f"\\newacronym{{{label}{number}}}{{{short}}}{{{long}}}\n"


def _latex_label(acronym: str) -> str:
    """A label becomes part of a command's name, so it is kept to ASCII letters and digits."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", acronym))).lower()
    if letters and letters.isascii():
        return letters
    return "acr" + hashlib.sha256(acronym.encode(errors="surrogatepass")).hexdigest()[:6]


def markdown_lines(senses: Iterable[Sense]) -> Iterator[str]:
    """An abbreviation has one title, so several senses share it."""
    titles: dict[str, list[str]] = {}
    for sense in senses:
        acronym, expansion = _one_line(sense.acronym), _one_line(sense.expansion)
        # Readers disagree on how to escape these in a key, and a title of quotes alone deletes the key.
        if not re.search(r"[\\\[\]<]", acronym) and expansion.strip("'\""):
            titles.setdefault(acronym, []).append(expansion)
    for acronym, expansions in titles.items():
        # With the extension off, the line is a paragraph, in which a tag or a link would be live.
        title = "; ".join(expansions).replace("<", "&lt;").replace("[", "&#91;")
        yield f"*[{acronym}]: {title}\n"
