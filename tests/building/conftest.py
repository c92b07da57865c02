import pytest
from small_builds import OPTIONS, SIZES, documents, json_lines

import acrofast


def shrink(patch):
    for name, value in SIZES.items():
        patch.setattr(name, value)


@pytest.fixture
def small_parts(monkeypatch):
    shrink(monkeypatch)


@pytest.fixture(scope="session")
def corpus_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("sharded") / "corpus.jsonl"
    path.write_bytes(json_lines(documents()))
    return path


@pytest.fixture(scope="session")
def usual_bytes(corpus_file):
    """The dictionary of `corpus_file` on one thread, which every other way to build it must give."""
    with pytest.MonkeyPatch.context() as patch:
        shrink(patch)
        return acrofast.build(corpus_file, threads=1, **OPTIONS).to_bytes()


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The temporary folder, empty."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    return folder
