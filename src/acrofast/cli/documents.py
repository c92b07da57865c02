"""The commands that stream documents: a piece of input to each thread, and its results out in input order."""

import contextlib
import itertools
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TextIO

import click

from acrofast.base.parallel import threaded_map
from acrofast.cli import options
from acrofast.cli.output import as_typed, chosen_format, json_line, printable, results, say, without_controls
from acrofast.cli.progress import progress_bars
from acrofast.dictionary import load
from acrofast.extraction import extract_many
from acrofast.formats.corpus import Batch, Corpus, Piece, ReadOptions
from acrofast.formats.spreadsheet import CSV_START, csv_line, guarded, tsv_line

_inputs = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=options.PATH)


@click.command(short_help="Expand the acronyms in text.")
@options.dictionary
@_inputs
@click.option("--every", is_flag=True, help="Mark every mention, not only the first.")
@click.option("--replace", is_flag=True, help="Put expansions in the place of acronyms.")
@click.option("--with-text", is_flag=True, help="Add the expanded text to jsonl, as --every and --replace do.")
@options.min_score
@options.result_format()
@options.output
@options.threads
@options.reading
@options.quiet
def expand(
    path: str,
    inputs: tuple[str, ...],
    every: bool,
    replace: bool,
    with_text: bool,
    min_score: float,
    format: str | None,
    output: str | None,
    threads: int | None,
    quiet: bool,
    **reading: Any,
) -> None:
    """Print each document with [=expansion] after an acronym's first mention, unless the document defines it.

    INPUT is a file, a folder, a quoted glob, a URL, or - for standard input. With --format jsonl, each document gives
    one line that lists its mentions.
    """
    if not format and (output or "").lower().endswith((".csv", ".tsv", ".parquet", ".html", ".htm")):
        raise click.UsageError("expand writes no table or page: use -o NAME.jsonl --with-text, or --format text")
    dictionary = load(path)
    annotator = dictionary._annotator(every, replace)
    corpus = Corpus(inputs, ReadOptions(**options.read_options(**reading)))

    def as_json(batch: Batch) -> Iterator[bytes]:
        found = dictionary.expand_many(batch.texts, min_score=min_score, threads=1)
        for record, text, mentions in zip(_records(batch), batch.texts, found, strict=True):
            if with_text or every or replace:
                record["text"] = annotator.annotate(text, mentions)
            yield json_line(record | {"mentions": mentions})

    def as_text(batch: Batch) -> Iterator[bytes]:
        found = dictionary.expand_many(batch.texts, min_score=min_score, threads=1)
        for text, mentions in zip(batch.texts, found, strict=True):
            for piece in annotator.pieces(text, mentions):
                yield (without_controls(piece) if is_terminal else piece).encode(errors="backslashreplace")
            yield b"" if text.endswith("\n") else b"\n"

    with results(output, path, corpus) as stream:
        is_terminal = stream.isatty()
        render = as_json if chosen_format(format, output) == "jsonl" else as_text
        _stream(corpus, render, stream, stage="expand", threads=threads, quiet=quiet)


@click.command(short_help="List the definitions that text states.")
@_inputs
@options.result_format("tsv", "csv")
@options.output
@options.threads
@options.reading
@options.quiet
def extract(
    inputs: tuple[str, ...], format: str | None, output: str | None, threads: int | None, quiet: bool, **reading: Any
) -> None:
    """List the pairs that documents define, as in "consumer price index (CPI)". Needs no dictionary.

    INPUT is a file, a folder, a quoted glob, a URL, or - for standard input. The table has a row for each definition;
    with --format jsonl, each document gives one line.
    """
    corpus = Corpus(inputs, ReadOptions(**options.read_options(**reading)))
    format = chosen_format(format, output, "csv" if (output or "").lower().endswith(".csv") else "tsv")
    start, line = (CSV_START, csv_line) if format == "csv" else ("", tsv_line)

    def as_json(batch: Batch) -> Iterator[bytes]:
        for record, definitions in zip(_records(batch), extract_many(batch.texts, threads=1), strict=True):
            yield json_line(record | {"definitions": definitions})

    def as_rows(batch: Batch) -> Iterator[bytes]:
        for id, definitions in zip(batch.ids, extract_many(batch.texts, threads=1), strict=True):
            for found in definitions:
                cells = (found.acronym, found.expansion, f"{found.score:.2f}", as_typed(str(id)))
                yield line(map(_cell, cells)).encode(errors="backslashreplace")

    with results(output, corpus) as stream:
        titles = start + line(("acronym", "expansion", "score", "document"))
        render, heading = (as_json, b"") if format == "jsonl" else (as_rows, titles.encode())
        _stream(corpus, render, stream, stage="extract", threads=threads, quiet=quiet, heading=heading)


def _records(batch: Batch) -> Iterator[dict[str, object]]:
    ids = (as_typed(id) if isinstance(id, str) else id for id in batch.ids)
    if batch.groups is None:
        return ({"id": id} for id in ids)
    return ({"id": id, "group": group} for id, group in zip(ids, batch.groups, strict=True))


def _cell(text: str) -> str:
    return text if text == "-" else guarded(printable(text))


def _stream(
    corpus: Corpus,
    render: Callable[[Batch], Iterable[bytes]],
    stream: TextIO,
    *,
    stage: str,
    threads: int | None,
    quiet: bool,
    heading: bytes = b"",
) -> None:
    is_over = threading.Event()

    def work(piece: Piece) -> tuple[bytes, list[str], int]:
        batch = piece.read()
        lines = itertools.takewhile(lambda line: not is_over.is_set(), render(batch))
        return b"".join(lines), batch.problems, piece.size

    # Bars would garble results that reach the same terminal, directly or through a pipe.
    is_shown = not quiet and stream.seekable() and not stream.isatty()
    total, done = None, 0
    with (
        progress_bars(wanted=is_shown) as progress,
        contextlib.ExitStack() as stack,
    ):
        stack.callback(is_over.set)
        finished = stack.enter_context(contextlib.closing(threaded_map(work, corpus.pieces(), threads)))
        for lines, problems, size in finished:
            stream.buffer.writelines((heading, lines))
            stream.buffer.flush()
            for problem in problems:
                say(f"acrofast: skipped {problem}")
            if is_shown and not done and sys.stderr.isatty():
                total = corpus.total_bytes
            heading, done = b"", done + size
            progress(stage, done, total)
    stream.buffer.write(heading)
    for note in corpus.notes():
        say(f"acrofast: {note}")
