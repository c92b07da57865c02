import random
import signal
import struct
import subprocess
import sys
import zlib

import pytest

import acrofast

TEXT = "The MAC address, SSO and IT."


def everything(dictionary):
    return list(dictionary.senses(min_score=0)), dictionary.lookup("single sign-on"), dictionary.expand(TEXT)


def opened(content, folder):
    (folder / "other.acro").write_bytes(content)
    return acrofast.load(folder / "other.acro")


def test_save_then_load_changes_nothing(small_dictionary, small_dictionary_file, tmp_path):
    loaded = acrofast.load(small_dictionary_file)
    assert everything(loaded) == everything(small_dictionary)
    loaded.save(tmp_path / "again.acro")
    assert (tmp_path / "again.acro").read_bytes() == small_dictionary_file.read_bytes()


@pytest.mark.parametrize("kept", [4, 20, 100, -1])
def test_a_truncated_file_says_so(small_dictionary_file, tmp_path, kept):
    with pytest.raises(acrofast.DictionaryError, match=r"other\.acro: is truncated"):
        opened(small_dictionary_file.read_bytes()[:kept], tmp_path)


@pytest.mark.parametrize("content", [b"", b"acronym\texpansion\n" * 9, b"\x89PNG\r\n\x1a\n" + bytes(99)])
def test_a_foreign_file_says_so(tmp_path, content):
    with pytest.raises(acrofast.DictionaryError, match="is not an acrofast dictionary"):
        opened(content, tmp_path)


def test_a_newer_file_says_so(small_dictionary_file, tmp_path):
    content = bytearray(small_dictionary_file.read_bytes())
    struct.pack_into("<I", content, 8, 2)
    struct.pack_into("<I", content, 32, zlib.crc32(content[:32]))
    with pytest.raises(acrofast.DictionaryError, match="newer acrofast"):
        opened(content, tmp_path)


def test_a_flipped_bit_is_noticed_or_changes_nothing(small_dictionary, small_dictionary_file, tmp_path):
    whole, right, draw = small_dictionary_file.read_bytes(), everything(small_dictionary), random.Random(0)
    errors = []
    for number, at in enumerate([*range(36), *draw.sample(range(len(whole)), 120)]):
        content = bytearray(whole)
        content[at] ^= 1 << draw.randrange(8)
        (tmp_path / f"{number}.acro").write_bytes(content)
        try:
            assert everything(acrofast.load(tmp_path / f"{number}.acro")) == right
        except acrofast.DictionaryError as error:
            errors.append(str(error))
    assert len(errors) > 140
    assert all("is damaged" in error for error in errors)


def test_saving_over_an_open_dictionary_is_safe(small_dictionary, tmp_path):
    path = tmp_path / "open.acro"
    small_dictionary.save(path)
    in_use = acrofast.load(path)
    acrofast.build(gold={"AB": "alpha beta"}).save(path)
    assert everything(in_use) == everything(small_dictionary)
    assert list(acrofast.load(path)) == ["AB"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and signals")
@pytest.mark.parametrize(
    ("on_limit", "status"), [("SIG_DFL", -signal.SIGXFSZ), ("SIG_IGN", 1)], ids=["kill", "full disk"]
)
def test_a_save_that_dies_halfway_leaves_the_old_file(small_dictionary_file, tmp_path, on_limit, status):
    (path := tmp_path / "old.acro").write_bytes(old := acrofast.build(gold={"AB": "alpha beta"}).to_bytes())
    script = f"""
import resource, signal, sys, acrofast
signal.signal(signal.SIGXFSZ, signal.{on_limit})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
acrofast.load(sys.argv[1]).save(sys.argv[2])
"""
    ended = subprocess.run([sys.executable, "-B", "-c", script, small_dictionary_file, path], capture_output=True)
    assert ended.returncode == status
    assert path.read_bytes() == old
    if status == 1:
        assert b"free some disk space" in ended.stderr
        assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(sys.platform == "win32", reason="a mapped file cannot be written there")
@pytest.mark.parametrize("pairs", [0, 1, 5000])
def test_a_file_that_is_overwritten_in_place_says_so(small_dictionary, tmp_path, pairs):
    small_dictionary.save(path := tmp_path / "open.acro")
    in_use = acrofast.load(path)
    in_use.expand(TEXT)
    path.write_bytes(acrofast.build(gold={f"A{n}": "a b" for n in range(pairs)}).to_bytes() if pairs else b"")
    for use in (lambda: in_use.expand(TEXT), lambda: in_use.lookup("MAC"), in_use.to_bytes):
        with pytest.raises(acrofast.DictionaryError, match="was overwritten while it was open"):
            use()
