"""Shows how far long work is, on a terminal only."""

import contextlib
import sys
from collections.abc import Callable, Iterator

Report = Callable[[str, int, int | None], None]

_LABELS = {
    "workers": "Waiting for workers",
    "read": "Reading the text",
    "copies": "Finding duplicates",
    "words": "Counting words",
    "vocabulary": "Spotting acronyms",
    "sample": "Sampling passages",
    "topics": "Learning topics",
    "phrases": "Collecting phrases",
    "count": "Matching phrases to acronyms",
    "n-grams": "Counting n-grams",
    "names": "Matching names",
    "mine": "Mining names",
    "pairs": "Pairing names with words",
    "usage": "Reading how names are used",
    "ranked": "Ranking names' acronyms",
    "found": "Keeping the likely pairs",
    "snippets": "Searching for snippets",
    "candidates": "Choosing candidates",
    "evidence": "Gathering evidence",
    "senses": "Ranking senses",
    "places": "Choosing example lines",
    "examples": "Cutting example lines",
    "entries": "Adding example lines",
    "expand": "Expanding",
    "extract": "Reading definitions",
}


@contextlib.contextmanager
def progress_bars(*, wanted: bool = True) -> Iterator[Report]:
    """A function of a stage's name, how much of it is done, and its total. The bars vanish at the end."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda stage, done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = (TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TextColumn("{task.fields[size]}"))
    bars = Progress(*columns, TimeElapsedColumn(), console=Console(stderr=True), transient=True, redirect_stdout=False)
    tasks: dict[str, TaskID] = {}

    def report(stage: str, done: int, total: int | None) -> None:
        if stage not in tasks:
            tasks[stage] = bars.add_task(_LABELS.get(stage, stage.capitalize()), total=total, size="")
        size = f"{done / 1e6:,.0f} MB" if stage in ("read", "expand", "extract") else ""
        bars.update(tasks[stage], completed=done, total=total, size=size)

    with bars:
        yield report
