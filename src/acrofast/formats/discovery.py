"""From the paths, globs and URLs that a user names to the files that are read, in a fixed order."""

import codecs
import glob
import os
import re
import stat
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

from acrofast.errors import InputError
from acrofast.formats.batch import ReadOptions
from acrofast.formats.files import FORMAT_OF_ENDING, STDIN, InputFile, is_url, remote
from acrofast.formats.output import TEMPORARY_PREFIX

# Formats that may open with a long stretch of plain text. Other binary files give themselves away by a NUL.
_BINARY_ENDINGS = frozenset({".pdf", ".ps", ".eps", ".rtf", ".doc", ".docx", ".acro"})
_SNIFFED_BYTES = 8192
_GLOB = re.compile(r"[*?[]")
_USE_TEXTS = "to pass the documents themselves, use texts= in Python, or pipe them to a command's input -"


def checked_input(given: object, position: int) -> str:
    """`given` as a string, if it names something that exists."""
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"input {position} is a {type(given).__name__}, not a path: {_USE_TEXTS}")
    name = os.fsdecode(given)
    if name == STDIN or os.path.exists(name):
        return name
    could_be_path = len(name) < 4096 and not re.search(r"[\n\0]", name)
    if could_be_path and is_url(name) and _looks_like_path(name):
        filesystem, path = remote(name)
        if filesystem.exists(path) or (_GLOB.search(path) and filesystem.glob(path)):
            return name
    elif could_be_path and _GLOB.search(name) and any(glob.iglob(name, recursive=True)):
        return name
    if could_be_path and (not isinstance(given, str) or _looks_like_path(name)):
        cause = "no file matches" if _GLOB.search(name) else "no such file or folder"
        raise InputError(f"{name or repr(name)}: {cause}")
    raise InputError(f"input {position} is no file or folder, and looks like text: {_USE_TEXTS}")


def _looks_like_path(name: str) -> bool:
    if " " not in name:
        return len(name) < 256 or "/" in name
    return bool(re.search(r"(\.[a-z]\w{0,7}|/)$", name)) or os.path.isdir(os.path.dirname(name))


class Discovery:
    """One walk over the inputs. Yields each file, or the error that stands in its place."""

    def __init__(self, inputs: list[str], options: ReadOptions) -> None:
        self._inputs = inputs
        self._options = options
        self._patterns = [os.path.normpath(pattern) for pattern in options.exclude]
        self._folders_seen: set[tuple[int, int]] = set()
        self._kept_bytes = 0
        self._binary_bytes: Counter[str] = Counter()
        self._left_out: Counter[str] = Counter()

    def __iter__(self) -> Iterator[InputFile | InputError]:
        for name in self._inputs:
            if name == STDIN:
                yield InputFile(name, name, None)
            elif is_url(name):
                yield from self._remote(name)
            elif os.path.exists(name):
                yield from self._local(name, named=True)
            else:
                for match in sorted(glob.iglob(name, recursive=True)):
                    # `**` has already listed what is in each folder.
                    if not ("**" in name and os.path.isdir(match)) and not self._excluded(match, parents=True):
                        yield from self._local(match, named=False)

    def notes(self) -> list[str]:
        """What the walk has skipped so far."""
        total = self._kept_bytes + self._binary_bytes.total()
        commonest = self._binary_bytes.most_common()
        shown, rest = commonest[:5], commonest[5:]
        if rest:
            shown.append((f"{len(rest)} more kinds", sum(size for _, size in rest)))
        notes = [f"{_percent(size, total)} of bytes skipped: {kind}" for kind, size in shown]
        return notes + [f"{n:,} {'path' if n == 1 else 'paths'} skipped: {why}" for why, n in self._left_out.items()]

    def _local(self, root: str, *, named: bool) -> Iterator[InputFile | InputError]:
        pending = [root]
        while pending:
            path = pending.pop()
            is_named = named and path is root
            if self._excluded(path):
                continue
            try:
                status = os.stat(path)
                if stat.S_ISDIR(status.st_mode):
                    pending += self._children(path, status)
                elif stat.S_ISREG(status.st_mode):
                    file = InputFile(path, os.path.abspath(path), status.st_size, status.st_mtime_ns)
                    yield from self._unless_binary(file, named=is_named)
                elif is_named:
                    yield InputFile(path, path, None)
                else:
                    self._left_out["not a regular file"] += 1
            except OSError as error:
                if os.path.islink(path) and not isinstance(error, PermissionError):
                    self._left_out["broken link"] += 1
                else:
                    yield InputError(f"{path}: cannot be read: {error.strerror}")

    def _children(self, folder: str, status: os.stat_result) -> list[str]:
        """The folder's visible entries, last first; none if a link has led here before."""
        identity = (status.st_dev, status.st_ino)
        if identity in self._folders_seen:
            return []
        self._folders_seen.add(identity)
        names = sorted((name for name in os.listdir(folder) if not name.startswith(TEMPORARY_PREFIX)), reverse=True)
        visible = [os.path.join(folder, name) for name in names if not name.startswith(".")]
        self._left_out += Counter(hidden=len(names) - len(visible))
        return visible

    def _remote(self, url: str) -> Iterator[InputFile | InputError]:
        filesystem, root = remote(url)
        is_glob = not filesystem.exists(root)
        found = filesystem.glob(root, detail=True) if is_glob else filesystem.find(root, detail=True)
        folder = _GLOB.split(root)[0].rpartition("/")[0] if is_glob else root
        for path, details in sorted(found.items(), key=lambda item: item[0].split("/")):
            below = path[len(folder) :]
            if "/." in f"/{below}":
                self._left_out["hidden"] += 1
            elif details["type"] != "directory" and not self._excluded(below or path, parents=True):
                name = filesystem.unstrip_protocol(path)
                stamp = hash(str(sorted(details.items())))
                yield from self._unless_binary(InputFile(name, name, details["size"], stamp), named=path == root)

    def _excluded(self, path: str, *, parents: bool = False) -> bool:
        if not self._patterns:
            return False
        for place in (PurePath(path), *(PurePath(path).parents[:-1] if parents else ())):
            whole = PurePath(os.path.abspath(place))
            if any(str(whole) == os.path.abspath(p) or (p != "." and whole.match(p)) for p in self._patterns):
                self._left_out["excluded"] += 1
                return True
        return False

    def _unless_binary(self, file: InputFile, *, named: bool) -> Iterator[InputFile | InputError]:
        if (named and self._options.format) or not self._is_binary(file):
            self._kept_bytes += file.size or 0
            yield file
        elif named:
            yield InputError(f"{file.name}: is not a text file: convert it to text first")
        else:
            self._binary_bytes[file.ending or "binary files"] += file.size or 0

    def _is_binary(self, file: InputFile) -> bool:
        if file.ending in FORMAT_OF_ENDING or self._options.format == "parquet":
            return False
        if file.ending in _BINARY_ENDINGS:
            return True
        try:
            head = file.read(0, _SNIFFED_BYTES)
        except InputError:
            return False  # Reading it will say what is wrong.
        is_utf16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return "\0" in head.decode("utf-16" if is_utf16 else self._options.codec, "replace")


def _percent(part: int, whole: int) -> str:
    return "under 1%" if part * 100 < max(whole, 1) else f"{part / whole:.0%}"
