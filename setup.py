"""Compiles the engine. Everything else about the package is in pyproject.toml."""

import os
import runpy
import shlex
import sys
from pathlib import Path

from Cython.Build import cythonize
from pybind11.setup_helpers import ParallelCompile, Pybind11Extension
from setuptools import Extension, setup

GENERATED = Path("build/generated")
# Fused multiply-adds would make results depend on which vector path runs.
FLAGS = ["/O2", "/utf-8"] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]
# For warnings and sanitizers. Unlike CXXFLAGS, these come last and replace nothing.
EXTRA_FLAGS = shlex.split(os.environ.get("ACROFAST_COMPILE_FLAGS", ""))


def files(folder: str, pattern: str) -> list[str]:
    return sorted(path.as_posix() for path in Path(folder).rglob(pattern))


def joined(sources: list[str], name: str) -> str:
    """One file that includes them all."""
    path, text = GENERATED / name, "".join(f'#include "{source.removeprefix("csrc/")}"\n' for source in sources)
    if not path.exists() or path.read_text() != text:
        path.write_text(text)
    return path.as_posix()


runpy.run_path("tools/unicode_tables.py")["write"](GENERATED / "unicode_tables.inc")
ParallelCompile("ACROFAST_BUILD_JOBS").install()

# Each file that uses pybind11 costs seven seconds before its own code, so the bindings are compiled as one.
bindings = files("csrc/bindings", "*.cpp")
engine = Pybind11Extension(
    "acrofast._engine",
    [joined(bindings, "bindings.cpp"), *(source for source in files("csrc", "*.cpp") if source not in bindings)],
    depends=[*files("csrc", "*.h"), *bindings],
    include_dirs=["csrc", str(GENERATED)],
    extra_compile_args=[*FLAGS, *EXTRA_FLAGS],
    extra_link_args=[*EXTRA_FLAGS],
    cxx_std=17,
)
kernels = [
    Extension(
        ".".join(Path(source).with_suffix("").parts[1:]),
        [source],
        extra_compile_args=[*FLAGS, *EXTRA_FLAGS],
        extra_link_args=[*EXTRA_FLAGS],
    )
    for source in files("src", "*.pyx")
]
setup(ext_modules=[engine, *cythonize(kernels, build_dir=str(GENERATED), language_level=3)])
