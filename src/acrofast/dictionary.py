"""A built dictionary: looking terms up, and expanding text."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TextIO

from acrofast.base.arguments import Path, check_many, check_score, check_text
from acrofast.languages.affixes import splits
from acrofast.results import LIKELY, Abbreviation, Mention, Sense, Summary
from acrofast.store.container import Blocks
from acrofast.store.entries import Entry
from acrofast.store.packing import LOOSE, Topics, is_unresolved, write_dictionary
from acrofast.store.reading import Store
from acrofast.toolkit import built_in

if TYPE_CHECKING:
    from acrofast.expanding.annotation import Annotator
    from acrofast.expanding.expander import Expander
    from acrofast.formats.gold import GoldSource
    from acrofast.names.batches import Method
    from acrofast.query import QueryExpander, QueryTerm


def load(path: Path) -> "Dictionary":
    """Open a dictionary file. It is memory-mapped, and each part is read and checked when it is first needed."""
    return Dictionary(Blocks.open(path))


class Dictionary(Mapping[str, list[Sense]]):
    """Acronyms and their senses, from `acrofast.build` or `acrofast.load`.

    As a read-only mapping it has the senses that score 0.5 or more. Threads can share it, and it pickles.
    """

    def __init__(self, blocks: Blocks, notes: Iterable[str] = ()) -> None:
        self._store = Store(blocks)
        self.notes = tuple(notes)
        """What the build skipped. Notes name files, so they are not saved."""

    @classmethod
    def empty(cls) -> "Dictionary":
        """One with no acronyms. It expands only what a text defines."""
        return cls(write_dictionary([], built_in(), topics=Topics(), summary=Summary()))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Dictionary":
        """The dictionary of which `data` is the file."""
        return cls(Blocks(bytes(data), "the dictionary's bytes"))

    @property
    def method(self) -> str:
        """The method that built it."""
        return self._store.header.method

    @property
    def summary(self) -> Summary:
        return self._store.header.summary

    def __getitem__(self, acronym: str) -> list[Sense]:
        entries = self._store.entries_of(acronym) if isinstance(acronym, str) else []
        if senses := [sense for entry in entries for sense in entry.results(LIKELY)]:
            return senses
        raise KeyError(acronym)

    def __iter__(self) -> Iterator[str]:
        entries = self._store.entries()
        return (entry.acronym for entry in entries if any(sense.score >= LIKELY for sense in entry.senses))

    def __len__(self) -> int:
        return self.summary.acronyms

    def __repr__(self) -> str:
        return f"<Dictionary of {len(self):,} acronyms>"

    def __reduce__(self) -> tuple[Any, ...]:
        # By content: the file may have been replaced or removed by the time another process would open it.
        return Dictionary.from_bytes, (self.to_bytes(),)

    def lookup(self, term: str, *, min_score: float = LIKELY) -> list[Sense]:
        """The senses of an acronym, or the senses that have `term` as their expansion.

        An acronym that is not there as typed is also tried without its affixes, its case and its marks.
        """
        check_score(min_score)
        toolkit, term = self._store.toolkit, check_text(term).strip()
        senses = [sense for entry in self._store.entries_of(term) for sense in entry.results(min_score)]
        same_sense = self._store.senses_with(toolkit.text.sense_key(term))
        expanded = [entry.result(sense) for entry, sense in same_sense if sense.score >= min_score]
        expanded.sort(key=lambda sense: (sense.score < LIKELY, -sense.share * sense.acronym_count, -sense.score))
        for spelling in () if senses else self._other_spellings(term):
            senses = [sense for entry in spelling for sense in entry.results(min_score)]
            if senses:
                break
        return list(dict.fromkeys(senses + expanded))

    def complete(self, start: str, *, limit: int = 20) -> list[str]:
        """The acronyms that begin with `start`, in any case, commonest first."""
        keys = set(self._store.keys_starting_with(LOOSE + self._store.toolkit.loose_key(start)))
        entries = [entry for key in keys for entry in self._store.find(key) if entry.results(LIKELY)]
        return [entry.acronym for entry in sorted(entries, key=lambda entry: (-entry.mentions, entry.key))[:limit]]

    def senses(self, *, min_score: float = LIKELY) -> Iterator[Sense]:
        """Every sense, by acronym and best first."""
        check_score(min_score)
        return (sense for entry in self._store.entries() for sense in entry.results(min_score))

    def unresolved(self) -> list[tuple[str, int]]:
        """The acronyms with no likely sense, and their mentions in the corpus; commonest first."""
        found = [(entry.acronym, entry.mentions) for entry in self._store.entries() if is_unresolved(entry)]
        return sorted(found, key=lambda pair: -pair[1])

    def expand(self, text: str, *, min_score: float = LIKELY) -> list[Mention]:
        """The mentions in `text`, in order, each with the sense that it has there."""
        return self._expander.expand([check_text(text)], check_score(min_score))[0]

    def expand_many(
        self, texts: Iterable[str], *, min_score: float = LIKELY, threads: int | None = None
    ) -> Iterator[list[Mention]]:
        """`expand` for each text: lazy, in order, and by default on all cores."""
        from acrofast.base.parallel import map_texts

        check_many(texts, "expand")
        return map_texts(functools.partial(self._expander.expand, min_score=check_score(min_score)), texts, threads)

    def annotate(self, text: str, *, min_score: float = LIKELY, every: bool = False, replace: bool = False) -> str:
        """`text` with `[=expansion]` after each acronym's first mention, unless the text defines it.

        `every` marks all mentions; `replace` substitutes the expansions instead. Code and identifiers stay as they are.
        """
        return self._annotator(every, replace).annotate(text, self.expand(text, min_score=min_score))

    def annotate_many(
        self,
        texts: Iterable[str],
        *,
        min_score: float = LIKELY,
        every: bool = False,
        replace: bool = False,
        threads: int | None = None,
    ) -> Iterator[str]:
        """`annotate` for each text: lazy, in order, and by default on all cores."""
        check_many(texts, "annotate")
        originals, copies = itertools.tee(texts)
        found = self.expand_many(copies, min_score=min_score, threads=threads)
        return map(self._annotator(every, replace).annotate, originals, found)

    def expand_query(self, query: str, *, min_score: float = LIKELY) -> list["QueryTerm"]:
        """The parts of a search query that are acronyms or expansions, each with weighted alternatives.

        Case is ignored, but an acronym that is also an ordinary word (IT, AS) must be typed as the acronym is.
        """
        return self._query_expander.expand(check_text(query), check_score(min_score))

    def abbreviate(self, name: str, *, limit: int = 10) -> list[Abbreviation]:
        """The acronyms of a name, best first, each with the probability that it is the one in use.

        A name that the build was given or found is ranked by how the corpus uses it, and any other by its shape and
        the corpus's word counts.
        """
        return next(self.abbreviate_many([name], limit=limit))

    def abbreviate_many(self, names: Iterable[str], *, limit: int = 10) -> Iterator[list[Abbreviation]]:
        """`abbreviate` for each name, lazily and in order."""
        from acrofast.names.batches import in_batches

        return in_batches(self._abbreviator, names, limit)

    def amend(self, gold: "GoldSource") -> "Dictionary":
        """A new dictionary with a gold list applied: a file, a mapping or tuples. It needs no corpus."""
        from acrofast.store.amendment import amend

        return Dictionary(amend(self._store, gold))

    def export(
        self, output: Path | TextIO, *, format: str | None = None, min_score: float | None = None, **options: Any
    ) -> int:
        """Write the senses in another format, and return how many. docs/exports.md has the formats and options."""
        from acrofast.formats.export import export_senses

        return export_senses(self.senses(min_score=0), output, format=format, min_score=min_score, **options)

    def report(self, output: Path | TextIO, *, title: str = "Acronyms") -> None:
        """Write the review page: one HTML file that makes no network request."""
        from acrofast.report import write_report

        write_report(self.senses(min_score=0), self.unresolved(), output, title=title)

    def to_bytes(self) -> bytes:
        """What `save` would write."""
        self._store.blocks.check_unchanged()
        return bytes(self._store.blocks.data)

    def save(self, path: Path) -> None:
        """Write the dictionary to one file. A file that is there stays whole until the new one is complete."""
        from acrofast.formats.output import atomic_output

        with atomic_output(path, "wb") as file:
            self._store.blocks.write_to(file)

    @functools.cached_property
    def _expander(self) -> "Expander":
        if self._store.header.method == "jacobs":
            from acrofast.papers.jacobs.expansion import JacobsExpander

            return JacobsExpander(self._store)
        from acrofast.expanding.expander import Expander

        return Expander(self._store)

    @functools.cached_property
    def _abbreviator(self) -> "Method":
        if self._store.header.method == "yoon":
            from acrofast.papers.yoon.abbreviation import PaperAbbreviator

            return PaperAbbreviator(self._store)
        from acrofast.names.abbreviation import CorpusAbbreviator

        return CorpusAbbreviator(self._store)

    @functools.cached_property
    def _query_expander(self) -> "QueryExpander":
        from acrofast.query import QueryExpander

        return QueryExpander(self._store, functools.partial(self.expand, min_score=0))

    def _annotator(self, every: bool, replace: bool) -> "Annotator":
        from acrofast.expanding.annotation import Annotator

        return Annotator(self._store.toolkit, every, replace)

    def _other_spellings(self, term: str) -> Iterator[list[Entry]]:
        """The entries that `term` may be a careless or affixed spelling of, likeliest first."""
        toolkit = self._store.toolkit
        cores = dict.fromkeys(core for _, core, _ in splits(toolkit.text.written(term), toolkit.language_of(term)))
        yield from map(self._store.entries_of, cores)
        if len(term.split()) == 1:
            loose = (self._store.find(LOOSE + toolkit.loose_key(core)) for core in cores if len(core) > 1)
            yield from (sorted(entries, key=lambda entry: -entry.mentions) for entries in loose)
