"""A work folder: going on after a kill, redoing what has changed, and leaving the rest of the folder alone."""

import shutil
import signal
import stat
import subprocess
import sys

import pytest
from small_builds import OPTIONS, SHRINK, documents, json_lines, stages_in

import acrofast
from acrofast import weights
from acrofast.building.workspace import Workspace
from acrofast.errors import InputError, ResourceError

pytestmark = pytest.mark.usefixtures("small_parts")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and permissions")

KEPT = {
    "shard",
    "copies",
    "vocabulary",
    "sample",
    "topics",
    "names",
    "ranked",
    "found",
    "candidates",
    "senses",
    "entries",
}
OF_THE_CORPUS = {"shard", "copies", "words", "vocabulary"}


@pytest.fixture
def written(monkeypatch):
    """The stage of each file that is written."""
    stages, write = [], Workspace.write

    def noting(self, name, blobs):
        stages.append("shard" if name.startswith("shard") else name.split("-")[1])
        write(self, name, blobs)

    monkeypatch.setattr(Workspace, "write", noting)
    return stages


@pytest.fixture
def work(corpus_file, tmp_path):
    """The folder of a finished build."""
    acrofast.build(corpus_file, work_dir=tmp_path / "work", **OPTIONS)
    return tmp_path / "work"


def test_a_finished_build_keeps_little_and_redoes_nothing(corpus_file, usual_bytes, work, written):
    assert stages_in(work) == KEPT
    assert acrofast.build(corpus_file, work_dir=work, **OPTIONS).to_bytes() == usual_bytes
    assert written == []


@pytest.mark.parametrize("stage", ["read", "vocabulary", "count", "candidates", "evidence", "senses", "entries"])
def test_an_interrupted_build_goes_on(corpus_file, usual_bytes, tmp_path, written, stage):
    def interrupt(name, done, total):
        if name == stage and done:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        acrofast.build(corpus_file, work_dir=tmp_path, threads=1, progress=interrupt, **OPTIONS)
    before = len(written)
    assert acrofast.build(corpus_file, work_dir=tmp_path, **OPTIONS).to_bytes() == usual_bytes
    both = sorted(written)
    written.clear()
    acrofast.build(corpus_file, **OPTIONS)
    assert before
    assert both == sorted(written)
    assert stages_in(tmp_path) == KEPT


@posix
def test_a_killed_build_goes_on(corpus_file, usual_bytes, tmp_path, written):
    script = f"""{SHRINK}
import os, sys
def die(stage, done, total):
    if stage == "count" and done == 2:
        os.kill(os.getpid(), 9)
acrofast.build(sys.argv[1], work_dir=sys.argv[2], progress=die, **{OPTIONS!a})
"""
    assert subprocess.run([sys.executable, "-c", script, corpus_file, tmp_path]).returncode == -signal.SIGKILL
    assert acrofast.build(corpus_file, work_dir=tmp_path, **OPTIONS).to_bytes() == usual_bytes
    assert not set(written) & {*OF_THE_CORPUS, "sample", "topics", "phrases"}


@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: bytes(len(data))]
)
def test_files_that_a_crash_has_damaged_are_made_again(corpus_file, usual_bytes, work, damage):
    for stage in KEPT:
        path = min(work.glob(f"*/*{stage}-*"))
        path.write_bytes(damage(path.read_bytes()))
    assert acrofast.build(corpus_file, work_dir=work, **OPTIONS).to_bytes() == usual_bytes


def test_changed_content_of_the_same_size_is_noticed(tmp_path, written):
    path, options = tmp_path / "a.jsonl", {"work_dir": tmp_path / "work"}
    path.write_bytes(json_lines([*documents(), "Use a cold start (CS)."]))
    acrofast.build(path, **options)
    files = len(list(tmp_path.rglob("*")))
    path.write_bytes(path.read_bytes().replace(b"cold start", b"cool stunt"))
    written.clear()
    changed = acrofast.build(path, **options)
    assert written.count("shard") == 1
    assert len(list(tmp_path.rglob("*"))) == files
    assert [sense.expansion for sense in changed["CS"]] == ["cool stunt"]
    assert changed.to_bytes() == acrofast.build(path).to_bytes()


def test_an_added_file_does_not_tokenise_the_old_ones_again(corpus_file, work, tmp_path, written):
    added = tmp_path / "added.txt"
    added.write_text("A quick zebra yard (QZY) is new.")
    rebuilt = acrofast.build([corpus_file, added], work_dir=work, **OPTIONS)
    assert written.count("shard") == 1
    assert rebuilt.to_bytes() == acrofast.build([corpus_file, added], **OPTIONS).to_bytes()


@pytest.mark.parametrize(
    ("change", "reads_again"),
    [({"seed": 1}, False), ({"gold": {"AB": "a b"}}, False), ({"language": "en"}, True), ({"format": "text"}, True)],
)
def test_a_changed_option_redoes_what_it_affects(corpus_file, usual_bytes, work, written, change, reads_again):
    rebuilt = acrofast.build(corpus_file, work_dir=work, **OPTIONS | change).to_bytes()
    assert set(written) & OF_THE_CORPUS == (OF_THE_CORPUS if reads_again else set())
    assert rebuilt == acrofast.build(corpus_file, **OPTIONS | change).to_bytes() != usual_bytes


@pytest.mark.parametrize(("name", "reads_again"), [("ranker-en", False), ("definitions", True)])
def test_changed_weights_redo_what_they_affect(corpus_file, work, tmp_path, monkeypatch, written, name, reads_again):
    monkeypatch.setattr(weights, "FOLDER", shutil.copytree(weights.FOLDER, tmp_path / "weights"))
    with open(weights.FOLDER / f"{name}.npz", "ab") as file:
        file.write(b" ")
    acrofast.build(corpus_file, work_dir=work, **OPTIONS)
    assert "senses" in written
    assert ("shard" in written) == reads_again


def test_only_our_own_stale_files_are_removed(corpus_file, work):
    shard = min(work.glob("*/shard-*"))
    stale = [shard.with_name(f"{shard.name}.0a1b2c3d.part"), shard.with_name(f"{'0' * 24}-phrases-3")]
    theirs = [work / "notes.part", work / shard.name, work / stale[1].name, shard.with_name("notes.part")]
    for path in stale + theirs:
        path.write_text("mine")
    acrofast.build(corpus_file, work_dir=work, **OPTIONS)
    assert not any(path.exists() for path in stale)
    assert all(path.read_text() == "mine" for path in theirs)


def test_an_empty_input_does_not_clear_the_folder(work):
    with pytest.raises(InputError, match="has no text"):
        acrofast.build(texts=[], work_dir=work)
    assert stages_in(work) == KEPT


def test_a_second_build_in_the_same_folder_is_refused(corpus_file, usual_bytes, tmp_path):
    refusals = []

    def intrude(stage, done, total):
        if (stage, done) == ("count", 0):
            with pytest.raises(ResourceError, match="another build is using") as refusal:
                acrofast.build(texts=["Other text (OT)."], work_dir=tmp_path)
            refusals.append(refusal)

    assert acrofast.build(corpus_file, work_dir=tmp_path, progress=intrude, **OPTIONS).to_bytes() == usual_bytes
    assert refusals


@posix
@pytest.mark.parametrize("is_kept", [False, True])
def test_scratch_is_private(corpus_file, scratch, is_kept):
    modes = set()

    def look(stage, done, total):
        if stage == "count" and done == total:
            modes.update(stat.S_IMODE(path.stat().st_mode) for path in scratch.rglob("*"))

    acrofast.build(corpus_file, work_dir=scratch if is_kept else None, progress=look)
    assert modes == {0o700, 0o600}
    assert any(scratch.iterdir()) == is_kept


@pytest.mark.parametrize("place", [".", "work"])
def test_a_work_folder_inside_the_corpus_is_not_read(corpus_file, usual_bytes, tmp_path, place):
    shutil.copy(corpus_file, tmp_path)
    for _ in range(2):
        assert acrofast.build(tmp_path, work_dir=tmp_path / place, **OPTIONS).to_bytes() == usual_bytes
        (tmp_path / place / "acrofast-work" / "stray.txt").write_text("Not of the corpus (NOTC).")


def test_a_file_cannot_be_the_work_folder(corpus_file):
    with pytest.raises(ResourceError, match="cannot be the work folder: it is a file"):
        acrofast.build(corpus_file, work_dir=corpus_file)


def test_the_corpus_and_the_work_folder_may_be_urls(corpus_file, usual_bytes, written):
    memory = pytest.importorskip("fsspec").filesystem("memory")
    memory.pipe_file("/resumed/corpus.jsonl", corpus_file.read_bytes())
    try:
        for _ in range(2):
            written.clear()
            assert (
                acrofast.build("memory://resumed", work_dir="memory://resumed/w", **OPTIONS).to_bytes() == usual_bytes
            )
        assert written == []
        assert memory.glob("/resumed/w/acrofast-work/*-senses-*")
        assert not memory.glob("/resumed/w/acrofast-work/*-phrases-*")
    finally:
        memory.rm("/resumed", recursive=True)
