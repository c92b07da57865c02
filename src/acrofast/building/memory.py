"""The bound on a process's resident memory: how it is given, and whether a task fits under it."""

import contextlib
import ctypes
import math
import platform
import re
from pathlib import Path

import psutil

from acrofast.errors import InputError, ResourceError

MB = 1 << 20

_UNITS = {"": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40}
_SIZE = re.compile(r"\s*(\d+\.?\d*|\.\d+)\s*(?:([kmgt])i?)?b?\s*", re.IGNORECASE)
_DEFAULT_SHARE = 0.9
# glibc keeps up to this much of what each thread has freed.
_KEPT_BY_A_THREAD = 64 * MB
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def parse_size(size: str | int) -> int:
    """Bytes, from a number of them or from a string such as `512M`, `1.5 GB` or `2GiB`. A K is 1024."""
    match = _SIZE.fullmatch(str(size))
    if not match or not (count := int(float(match[1]) * _UNITS[(match[2] or "").lower()])):
        raise InputError(f"memory must be a size such as 512M or 2G, not {size!r}")
    return count


def show_size(count: float) -> str:
    """As `parse_size` reads it, rounded up."""
    if count < MB:
        return f"{count:.0f} bytes"
    return f"{math.ceil(count / MB)}M" if count < 2048 * MB else f"{math.ceil(count / MB / 102.4) / 10:g}G"


def allowed_memory(system: Path = Path("/")) -> int:
    """The machine's memory, or the lowest limit of the control groups that hold this process."""
    limits = [int(psutil.virtual_memory().total)]
    with contextlib.suppress(OSError):
        for line in (system / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if controllers and "memory" not in controllers.split(","):
                continue
            tree, file = ("memory", "memory.limit_in_bytes") if controllers else ("", "memory.max")
            group = Path(path.lstrip("/"))
            for level in (group, *group.parents):
                with contextlib.suppress(OSError, ValueError):  # No limit is written "max".
                    limits.append(int((system / "sys/fs/cgroup" / tree / level / file).read_text()))
    return min(limits)


class ShortOfMemoryError(ResourceError):
    """Work cannot fit the budget even with nothing beside it."""

    def __init__(self, message: str, needed: int = 0) -> None:
        super().__init__(message)
        self.needed = needed


class Budget:
    def __init__(self, size: str | int | None) -> None:
        self.is_given = size is not None
        self.limit = int(_DEFAULT_SHARE * allowed_memory()) if size is None else parse_size(size)
        self._process = psutil.Process()
        self._glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
        self.at_start = self.resident()

    def resident(self) -> int:
        return int(self._process.memory_info().rss)

    def prepare(self, threads: int, need: int) -> None:
        """If what the allocator keeps for itself could crowd out work of this size, has it return more to the system.

        That is slower, and lasts as long as the process, so it is done only then.
        """
        if self._glibc and self.at_start + need + threads * _KEPT_BY_A_THREAD > self.limit:
            self._glibc.mallopt(_M_TRIM_THRESHOLD, 4 * MB)
            self._glibc.mallopt(_M_MMAP_THRESHOLD, 32 * MB)

    def settle(self, wanted: int) -> int:
        """The resident size, after returning freed memory to the system if `wanted` more bytes would not fit."""
        if self._glibc and self.resident() + wanted > self.limit:
            self._glibc.malloc_trim(0)
        return self.resident()

    def require(self, need: int, purpose: str) -> None:
        """Refuses if `need` more bytes do not fit."""
        if (needed := self.settle(need) + need) > self.limit:
            bound = "the memory budget" if self.is_given else "this machine's or container's memory"
            cause = f"{purpose} needs {show_size(needed)}"
            raise ShortOfMemoryError(f"{bound} of {show_size(self.limit)} is too small: {cause}", needed)
