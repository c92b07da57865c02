"""Finds what else the words of a search query could be written as: acronyms' expansions, and expansions' acronyms."""

import functools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from acrofast._engine.resolve import WORD_LIKE
from acrofast.errors import InputError
from acrofast.languages.affixes import splits
from acrofast.results import LIKELY, Mention
from acrofast.store.entries import Entry, StoredSense
from acrofast.store.packing import EXPANSION, LOOSE
from acrofast.store.reading import Store

MAX_QUERY_LENGTH = 100_000
_MOST_ACRONYM_TOKENS, _MOST_PHRASE_TOKENS = 4, 40
# A query is too short to rule a sense out, so the corpus's shares keep a part of the weight.
_TRUST_IN_CONTEXT = 0.75
_LEAST_SHARE = 0.01
_ESTABLISHING_DEFINITIONS = 3
_IN_DOTTED_NAME = re.compile(r"(?<=\w\w\.)[a-z]")
_EDGES = re.compile(r"([^\w'\"]*).*?([^\w'\"]*)", re.DOTALL)


class QueryAlternative(Struct, frozen=True):
    """Another way to write a part of a query."""

    text: str
    weight: float
    """From 0 to 1: about the probability that a document which has this text means what the query does."""
    kind: Literal["expansion", "acronym"]
    id: str | None = None


class QueryTerm(Struct, frozen=True):
    """A part of a query that has alternatives. Offsets count code points and cover the prefix and the suffix."""

    start: int
    end: int
    text: str
    prefix: str
    suffix: str
    alternatives: tuple[QueryAlternative, ...]
    """Heaviest first, and without the prefix and the suffix."""


class _Match(Struct):
    start: int
    end: int
    prefix: str
    suffix: str
    entries: list[Entry]
    sense_key: str | None = None
    """Set where the query has the expansion, not the acronym."""


class QueryExpander:
    def __init__(self, store: Store, expand: Callable[[str], list[Mention]]) -> None:
        """`expand` resolves a text's mentions, however low they score."""
        self._store, self._expand = store, expand
        self._toolkit, self._text = store.toolkit, store.toolkit.text
        languages = self._toolkit.languages
        self._articles = {self._text.folded(word) for language in languages for word in language.articles}
        self._function_words = self._articles | {
            self._text.folded(word)
            for language in languages
            for word in language.linking_words + language.function_words
        }

    def expand(self, query: str, min_score: float) -> list[QueryTerm]:
        if len(query) > MAX_QUERY_LENGTH:
            raise InputError(
                f"the query is over the limit of {MAX_QUERY_LENGTH:,} characters: for documents, use expand"
            )
        matches = list(self._matches(query, min_score))
        terms = []
        for match, mention in zip(matches, self._in_context(query, matches), strict=True):
            if match.sense_key is None:
                found = self._expansions(match.entries, mention, min_score)
            else:
                found = _acronyms(match.entries, match.sense_key, min_score)
            if best := tuple(sorted(found, key=lambda alternative: -alternative.weight)):
                text = query[match.start : match.end]
                terms.append(QueryTerm(match.start, match.end, text, match.prefix, match.suffix, best))
        return terms

    def _matches(self, query: str, min_score: float) -> Iterator[_Match]:
        """Left to right, and the longest at each place, so that no two overlap."""
        tokens, covered = self._text.tokenize(query), 0
        is_shouted = query.isupper() and len(query.split()) > 1
        for first, (start, _, _) in enumerate(tokens):
            if start < covered or _IN_DOTTED_NAME.match(query, start):
                continue
            ends = [end for _, end, _ in tokens[first : first + _MOST_PHRASE_TOKENS]]
            as_acronym = self._acronym_matches(query, start, ends[:_MOST_ACRONYM_TOKENS], min_score, is_shouted)
            found = [*as_acronym, *self._phrase_matches(query, start, ends, min_score)]
            if longest := max((match for match in found if match.start >= covered), key=lambda m: m.end, default=None):
                covered = longest.end
                yield longest

    def _phrase_matches(self, query: str, start: int, ends: list[int], min_score: float) -> Iterator[_Match]:
        opening = self._text.written(query[start : ends[0]])
        if self._text.folded(opening) in self._articles:
            return
        for prefix, _, suffix in splits(opening, self._toolkit.language_of(opening)):
            for end in () if suffix else ends:
                phrase = self._text.written(query[start:end]).removeprefix(prefix)
                language = self._toolkit.language_of(phrase[-1:])
                # A sense's key already ignores inflections, but not particles.
                particles = language.suffixes if language and language.unit == "syllable" else ()
                for particle in ("", *filter(phrase.endswith, particles)):
                    key = self._text.sense_key(phrase.removesuffix(particle))
                    entries = self._store.find(EXPANSION + key) if key else []
                    if _acronyms(entries, key, min_score):
                        yield _Match(start, end, prefix, particle, entries, key)
                # A linking word counts in a key only while it is the last.
                is_open = self._text.folded(re.split(r"\W", phrase)[-1]) in self._function_words
                if not is_open and not any(self._store.keys_starting_with(EXPANSION + self._text.sense_key(phrase))):
                    break

    def _acronym_matches(
        self, query: str, start: int, ends: list[int], min_score: float, is_shouted: bool
    ) -> Iterator[_Match]:
        for end in ends:
            word = self._text.written(query[start:end])
            if len(word.split()) != 1:
                return
            # As typed before any other case: VPNs is the plural of VPN, though there is a VPNS.
            readings = splits(word, self._toolkit.language_of(word))
            if not word.islower() and not word.isupper() and word.lower() != word.upper():
                readings.sort(key=lambda reading: not self._store.entries_of(reading[1]))
            for prefix, core, suffix in readings:
                entries = [
                    entry
                    for entry in self._store.find(LOOSE + self._toolkit.loose_key(core))
                    if entry.standalone >= LIKELY and any(sense.score >= min_score for sense in entry.senses)
                ]
                for entry in entries:
                    lead, trail = _edges(entry.acronym)
                    if (lead or trail) and query.endswith(lead, 0, start) and query.startswith(trail, end):
                        yield _Match(start - len(lead), end + len(trail), prefix, suffix, [entry])
                meant = [entry for entry in entries if self._may_mean(entry, word, core, is_shouted)]
                exact = [entry for entry in meant if entry.key == self._text.acronym_key(core) and not core.islower()]
                if meant:
                    yield _Match(start, end, prefix, suffix, exact or meant)

    def _may_mean(self, entry: Entry, word: str, core: str, is_shouted: bool) -> bool:
        """Whether the typed `word`, of which `core` has the entry's letters, is the acronym and no ordinary word."""
        if any(_edges(entry.acronym)):
            return False
        folded, folded_core = self._text.folded(word), self._text.folded(core)
        is_ordinary = entry.ordinary_share >= WORD_LIKE or not self._function_words.isdisjoint((folded, folded_core))
        if self._text.acronym_key(core) == entry.key:
            return not (is_ordinary and is_shouted)
        spellings = (self._text.folded(entry.key), self._text.folded(entry.acronym))
        if not core.isalnum():
            # No ordinary word has an acronym's signs, but other signs make another thing: I'm is not IM.
            bare = re.sub("[.-]", "", folded_core)
            return folded_core in spellings or (bare in spellings and ("." in core or not is_ordinary))
        if folded_core in spellings:
            # Only the case differs. Two letters and an ending make too many words: bus, gas.
            return not is_ordinary and len(core) > (1 if core == word else 2)
        # Signs are left out, such as a Hebrew acronym's mark.
        is_long = len(core) > (2 if self._corpus_words else 3)
        return is_long and not is_ordinary and self._corpus_words.isdisjoint((folded, folded_core))

    @functools.cached_property
    def _corpus_words(self) -> frozenset[str]:
        return frozenset(self._store.topics().words)

    def _in_context(self, query: str, matches: Sequence[_Match]) -> list[Mention | None]:
        """What the resolver makes of each acronym, once they are all spelt as the dictionary spells them."""
        pieces: list[str] = []
        starts: list[int | None] = []
        copied = size = 0
        for match in matches:
            if match.sense_key is not None:
                starts.append(None)
                continue
            spelling = match.prefix + _commonest(match.entries).acronym + match.suffix
            pieces += (query[copied : match.start], spelling)
            starts.append(size + match.start - copied)
            size += match.start - copied + len(spelling)
            copied = match.end
        mentions = self._expand("".join(pieces) + query[copied:]) if pieces else []
        by_start: dict[int | None, Mention] = {mention.start: mention for mention in mentions}
        return [by_start.get(start) for start in starts]

    def _expansions(self, entries: list[Entry], mention: Mention | None, min_score: float) -> list[QueryAlternative]:
        fits: dict[str, float] = {}
        if mention and mention.expansion:
            fits = {other.expansion: other.score for other in mention.alternatives} | {mention.expansion: mention.score}
        commonest = _commonest(entries)
        # With no capitals to tell it from the word, only its context can.
        is_unmarked = commonest.acronym == commonest.acronym.lower() and commonest.acronym.isalnum()
        if is_unmarked and commonest.ordinary_share >= WORD_LIKE and max(fits.values(), default=0) < min_score:
            return []

        senses = [(entry, sense) for entry in entries for sense in entry.senses if sense.score >= min_score]
        if len(commonest.key) == 1 or (commonest.key.islower() and commonest.ordinary_share >= WORD_LIKE):
            senses = [(entry, sense) for entry, sense in senses if _is_established(sense)]
        senses = [(entry, sense) for entry, sense in senses if sense.preferred] or senses
        uses = [(entry.mentions + 1) * max(sense.share, _LEAST_SHARE) for entry, sense in senses]
        fitting = [fits.get(sense.expansion, 0) if entry is commonest else 0 for entry, sense in senses]
        trust = _TRUST_IN_CONTEXT * min(1, sum(fitting))
        weights: dict[str, tuple[StoredSense, float]] = {}
        for (_, sense), use, fit in zip(senses, uses, fitting, strict=True):
            likelihood = (1 - trust) * use / sum(uses) + (trust * fit / sum(fitting) if fit else 0)
            shown, weight = weights.get(sense.key, (sense, 0))
            weights[sense.key] = (shown, weight + sense.score * likelihood)
        return [
            QueryAlternative(sense.expansion, round(weight, 4), "expansion", sense.id)
            for sense, weight in weights.values()
        ]


def _acronyms(entries: list[Entry], key: str, min_score: float) -> list[QueryAlternative]:
    """An acronym weighs less the more often it means something else, or is an ordinary word to a search engine."""
    found = []
    for entry in entries:
        for sense in entry.senses:
            is_attested = entry.mentions > 0 or sense.source != "corpus"
            # In a script with no case, one word may well be a whole name.
            is_one_word = sense.expansion.isalpha() and sense.expansion.lower() != sense.expansion.upper()
            is_safe = is_attested and (_is_established(sense) or not is_one_word)
            is_safe &= len(entry.key) > 1 or sense.source == "gold"
            if sense.key == key and sense.score >= min_score and is_safe:
                share = 1.0 if sense.preferred else max(sense.share, _LEAST_SHARE)
                weight = min(sense.score, share) * max(1 - entry.ordinary_share, _LEAST_SHARE)
                found.append(QueryAlternative(entry.acronym, round(weight, 4), "acronym", sense.id))
    return found


def _is_established(sense: StoredSense) -> bool:
    """What an everyday word needs before it fires, since it would in query after query. One author is not enough."""
    return sense.source == "gold" or sense.definitions >= _ESTABLISHING_DEFINITIONS


def _commonest(entries: list[Entry]) -> Entry:
    return max(entries, key=lambda entry: entry.mentions)


def _edges(acronym: str) -> tuple[str, str]:
    """The signs before and after it that are no part of a token, and that a query must have: .NET, C++."""
    found = _EDGES.fullmatch(acronym)
    return (found[1], found[2].rstrip(".")) if found else ("", "")
