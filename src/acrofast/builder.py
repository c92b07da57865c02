"""From a user's corpus and options to a dictionary. The stages are in building/."""

import importlib
import os
from collections.abc import Iterable
from typing import Any, cast

from msgspec import structs

from acrofast.base.arguments import Path, check_choice, check_count
from acrofast.building.job import Settings
from acrofast.building.method import Method
from acrofast.building.reading import read_corpus
from acrofast.building.runner import Progress
from acrofast.building.session import OWN_FOLDER, session
from acrofast.dictionary import Dictionary
from acrofast.errors import InputError
from acrofast.formats.corpus import Corpus, ReadOptions
from acrofast.formats.gold import GoldSource, read_gold
from acrofast.formats.names import read_names
from acrofast.languages import BUILT_IN, Language, choose
from acrofast.results import Summary
from acrofast.store.gold import GoldList
from acrofast.store.packing import Topics, pack, write_dictionary
from acrofast.toolkit import toolkit

_METHODS = {
    "default": "acrofast.building.pipeline",
    "jacobs": "acrofast.papers.jacobs.building",
    "yoon": "acrofast.papers.yoon.building",
}
MOST_EXAMPLES = 20


def build(
    inputs: Path | Iterable[Path] | None = None,
    *,
    texts: Iterable[Any] | None = None,
    language: str | Language | Iterable[str | Language] | None = None,
    gold: GoldSource | None = None,
    names: Path | Iterable[str] | None = None,
    method: str = "default",
    examples: int = 0,
    seed: int = 0,
    threads: int | None = None,
    memory: str | int | None = None,
    work_dir: Path | None = None,
    client: Any = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **reading: Any,
) -> Dictionary:
    """Work out what the acronyms of a corpus stand for.

    inputs: files, folders or globs.
    texts: documents instead, as strings or mappings with `text` and `id`. They are read once.
    language: codes or `Language` objects; by default, each built-in language reads the words in its script.
    gold: your own pairs, as a file, a mapping or tuples. It is enough by itself.
    names: phrases whose acronyms are wanted, beside those that the build finds.
    method: "default", or a paper's method as it was published.
    examples: how many lines of the corpus to keep for each form of each sense.
    seed: the same input and seed give the same bytes, however the build is run.
    threads: by default, all the cores that the process may use.
    memory: a bound for the whole process, in bytes or as "2G"; by default, most of the machine's or container's.
    work_dir: a folder or URL that keeps the scratch files, so that a build can go on from them.
    client: a `dask.distributed.Client`, whose workers then do the work.
    scheduler: the address of a Dask scheduler, instead of a client.
    progress: called with a stage's name, how much of it is done, and its total.
    reading: how files are read: `text_field`, `id_field`, `group_field`, `lines`, `encoding`, `format`, `exclude`
        and `on_error`.
    """
    check_choice("method", method, _METHODS)
    examples, seed = check_count(examples, "examples", 0, MOST_EXAMPLES), check_count(seed, "seed", 0, 2**63 - 1)
    options = ReadOptions(line_ids=False, **reading)
    if work_dir is not None:
        options = structs.replace(options, exclude=(*options.exclude, OWN_FOLDER))
    corpus = None if inputs is None and texts is None else Corpus.of(inputs, texts, options)
    settings = Settings(
        languages=_with_latin(choose(language)),
        gold=() if gold is None else tuple(read_gold(gold)),
        names=() if names is None else tuple(read_names(names)),
        method=str(method),
        examples=examples,
        seed=seed,
    )
    chosen = cast(Method, importlib.import_module(_METHODS[method]))
    chosen.check(settings, has_corpus=corpus is not None)
    if corpus is None:
        return _from_gold(settings)
    running = session(
        threads=threads, memory=memory, work_dir=work_dir, client=client, scheduler=scheduler, progress=progress
    )
    with running as (workspace, runner):
        read = read_corpus(corpus, settings, workspace, runner, resumable=work_dir is not None)
        if not read.job.words:
            raise InputError("; ".join([f"{_describe(inputs)}: has no text", *read.notes[:3]]))
        built = chosen.finish(read, runner)
    return Dictionary(built.blocks, [*read.notes, *built.notes])


def _from_gold(settings: Settings) -> Dictionary:
    tools = toolkit(settings.languages)
    entries = GoldList(settings.gold, tools).new_entries()
    summary = Summary(languages=tuple(sorted({entry.language for entry in entries} - {""})))
    return Dictionary(write_dictionary([pack(entries, tools)], tools, topics=Topics(), summary=summary))


def _with_latin(languages: tuple[Language, ...]) -> tuple[Language, ...]:
    """Text in any script has Latin acronyms in it."""
    has_latin = toolkit(languages).text.code_of("a") is not None
    return languages if has_latin else (*languages, BUILT_IN["en"])


def _describe(inputs: object) -> str:
    listed = inputs if isinstance(inputs, list | tuple) else [inputs]
    return ", ".join(os.fspath(path) for path in listed[:3] if isinstance(path, str | os.PathLike)) or "the corpus"
