"""Compiles each C++ file by itself, which shows an include that only the joined build supplies.
scripts/lint calls it.

A header is covered by the source file of its name, which includes it first. A file that has passed
before is skipped unless it, a header that it reaches, its flags or the compiler changed.
"""

import hashlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import groupby
from pathlib import Path

from layers import includes_of, reached_from, tracked
from tidy import BUILD, LANGUAGE, PASSED, flags_by_source, output_of

COMPILER = ["clang++-19", *LANGUAGE]
# Most of the time would go on these. Files that reach the same of them share them precompiled, with
# the standard headers that they all reach, and no others.
SLOW_HEADERS = ["chrono", "filesystem", "fmt/format.h", "gmock/gmock.h", "gtest/gtest.h",
                "inarow/v1/client.pb.h", "inarow/v1/server.pb.h", "nlohmann/json.hpp"]


@cache
def headers_of(file: Path) -> set[str]:
    text = "".join(each.read_text() for each in reached_from(file))
    return set(re.findall(r'^#include [<"](.*)[>"]', text, re.MULTILINE))


def slow_headers_of(file: Path) -> list[str]:
    return [name for name in SLOW_HEADERS if name in headers_of(file)]


def precompiled(files: list[Path]) -> Path:
    shared = set.intersection(*map(headers_of, files))
    headers = sorted(name for name in shared if name in SLOW_HEADERS or "." not in name)
    source = BUILD / "lint" / (hashlib.sha256(repr(headers).encode()).hexdigest() + ".hpp")
    source.parent.mkdir(exist_ok=True)
    source.write_text("".join(f"#include <{name}>\n" for name in headers))
    output_of(*COMPILER, "-fpch-instantiate-templates", "-isystem", BUILD / "proto", source,
              "-o", source.with_suffix(".pch"))
    return source.with_suffix(".pch")


def flags_by_file() -> dict[Path, list[str]]:
    known = flags_by_source()
    sources = tracked("*.cpp")
    covered = {includes_of(source)[0] for source in sources
               if includes_of(source)[:1] == [source.with_suffix(".hpp")]}
    files = {source: known[str(source)] for source in sources}
    for source in sources:
        for header in reached_from(source):
            if header.suffix == ".hpp" and header not in covered:
                files.setdefault(header, files[source])
    return files


def main() -> int:
    flags = flags_by_file()
    common = output_of(*COMPILER, "--version") + b"".join(
        file.read_bytes() for file in tracked("*.proto"))

    def stamp_of(file: Path) -> Path:
        inputs = b"".join(each.read_bytes() for each in reached_from(file))
        return PASSED / hashlib.sha256(common + repr(flags[file]).encode() + inputs).hexdigest()

    def check(files: list[Path]) -> bool:
        ready = ["-include-pch", precompiled(files)] if len(files) > 2 else []
        for file in files:
            command = [*COMPILER, "-fsyntax-only", *ready, "-xc++", *flags[file], file]
            if subprocess.run(list(map(str, command))).returncode == 0:
                stamp_of(file).touch()
        return all(stamp_of(file).exists() for file in files)

    PASSED.mkdir(parents=True, exist_ok=True)
    due = sorted((file for file in flags if not stamp_of(file).exists()), key=slow_headers_of)
    groups = [list(files) for _, files in groupby(due, slow_headers_of)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(check, sorted(groups, key=len, reverse=True)))) else 1


if __name__ == "__main__":
    sys.exit(main())
