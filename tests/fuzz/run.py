"""Runs one target under libFuzzer, through Atheris: run.py TARGET CORPUS_FOLDER [LIBFUZZER OPTIONS]. See .ci/fuzz."""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["acrofast.store", "acrofast.dictionary"]):
    from targets import TARGETS, released

    released()

check, seeds = TARGETS[sys.argv.pop(1)]
(corpus := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
for number, seed in enumerate(seeds()):
    (corpus / f"seed-{number}").write_bytes(seed)
atheris.Setup(sys.argv, check)
atheris.Fuzz()
