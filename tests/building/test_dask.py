"""Builds on a real cluster of separate processes."""

import gzip
import os
import signal
import socket
import subprocess
import sys

import pytest
from small_builds import OPTIONS, SHRINK, documents, json_lines

import acrofast
from acrofast.building import shared
from acrofast.building.storage import LocalFolder
from acrofast.errors import InputError, ResourceError
from acrofast.formats.files import InputFile

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.usefixtures("small_parts")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            preload=[SHRINK],
            local_directory=str(tmp_path_factory.mktemp("dask")),
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def tables_on(client):
    return sum(client.run(eval, "len(__import__('acrofast').building.shared._tables)").values())


def test_two_workers_give_the_same_bytes_and_keep_nothing(client, corpus_file, usual_bytes, scratch):
    held = []
    dictionary = acrofast.build(
        corpus_file,
        client=client,
        progress=lambda stage, done, total: stage == "senses" and held.append((tables_on(client), len(shared._tables))),
        **OPTIONS,
    )
    assert dictionary.to_bytes() == usual_bytes
    assert all(on_workers and not on_driver for on_workers, on_driver in held)
    assert held
    assert tables_on(client) == 0
    assert not any(scratch.iterdir())


def test_the_driver_reads_neither_the_corpus_nor_the_counts(client, usual_bytes, tmp_path, monkeypatch):
    texts = documents()
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(json_lines(texts[:70])))
    (tmp_path / "b.jsonl").write_bytes(json_lines(texts[70:]))
    large_reads, read = set(), LocalFolder.read

    def noting(self, ranges):
        large_reads.update(name.split("-")[1] for name, _, size in ranges if size > 1000)
        return read(self, ranges)

    monkeypatch.setattr(LocalFolder, "read", noting)
    monkeypatch.setattr(InputFile, "read", None)
    monkeypatch.setattr("acrofast.formats.files._Decompressed", None)
    url = tmp_path.as_uri()
    assert acrofast.build(url, client=client, work_dir=f"{url}/work", **OPTIONS).to_bytes() == usual_bytes
    assert large_reads == {"entries"}


def test_texts_go_to_the_workers(client, usual_bytes):
    assert acrofast.build(texts=iter(documents()), client=client, **OPTIONS).to_bytes() == usual_bytes


def test_the_command_takes_an_address(client, small_corpus, small_dictionary, tmp_path):
    line = ["build", small_corpus, "-o", tmp_path / "d.acro", "--examples=1", "--scheduler", client.scheduler.address]
    assert subprocess.run([sys.executable, "-m", "acrofast", *line, "-q"], capture_output=True).stderr == b""
    assert (tmp_path / "d.acro").read_bytes() == small_dictionary.to_bytes()


def test_a_bad_document_is_reported_as_it_is_locally(client, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(json_lines(documents()[:100]) + b"{oops\n")
    with pytest.raises(InputError, match=r"a\.jsonl, line 101"):
        acrofast.build(tmp_path, client=client)


def test_an_interrupted_build_leaves_the_cluster_clean(client, corpus_file, scratch):
    def interrupt(stage, done, total):
        if (stage, done) == ("count", 1):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        acrofast.build(corpus_file, client=client, progress=interrupt)
    # Each worker has one thread, so whatever it was running has ended after this.
    client.gather([client.submit(int, workers=[worker], pure=False) for worker in client.nthreads()])
    assert tables_on(client) == 0
    assert not any(scratch.iterdir())


def test_a_folder_that_workers_cannot_see_is_refused(client, corpus_file):
    # Each process has a memory file system of its own.
    with pytest.raises(ResourceError, match=r"worker .* cannot see memory://unshared.*--work-dir"):
        acrofast.build(corpus_file, client=client, work_dir="memory://unshared")


def test_a_worker_of_another_release_is_refused(client, corpus_file, monkeypatch):
    monkeypatch.setattr("acrofast.building.versions.__version__", "0.0.0.1")
    with pytest.raises(ResourceError, match="another release"):
        acrofast.build(corpus_file, client=client)


def test_a_cluster_given_wrongly_is_refused(client, corpus_file):
    with pytest.raises(InputError, match="not both"):
        acrofast.build(corpus_file, client=client, scheduler=client.scheduler.address)
    with pytest.raises(InputError, match=r"takes a dask\.distributed\.Client, not a str"):
        acrofast.build(corpus_file, client=client.scheduler.address)
    with pytest.raises(InputError, match="takes an address"):
        acrofast.build(corpus_file, scheduler=client)


@pytest.mark.parametrize("address", ["foo://127.0.0.1:1", "127.0.0.1:port"])
def test_a_malformed_address_is_refused(corpus_file, address):
    with pytest.raises(InputError, match="is not the address of a Dask scheduler"):
        acrofast.build(corpus_file, scheduler=address)


def test_an_address_where_nothing_answers_is_one_message(corpus_file, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        line = [sys.executable, "-m", "acrofast", "build", corpus_file, "-o", tmp_path / "d", "--scheduler", address]
        quick = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "1s"}
        result = subprocess.run(line, env=quick, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, f"acrofast: error: {address}: no Dask scheduler answers there\n")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.parametrize("fatal_stage", ["phrases", "senses"])
def test_a_killed_worker_changes_nothing(client, corpus_file, usual_bytes, fatal_stage):
    client.wait_for_workers(2)
    victims = [min(client.run(os.getpid).values())]

    def kill(stage, done, total):
        if (stage, done) == (fatal_stage, 1):
            os.kill(victims.pop(), signal.SIGKILL)

    assert acrofast.build(corpus_file, client=client, progress=kill, **OPTIONS).to_bytes() == usual_bytes
    assert not victims
