"""Compiles each C++ file by itself, which shows an include that only the joined build supplies.
scripts/lint calls it.

A header is covered by the source file of its name, which includes it first. A file that has passed
before is skipped unless it, a header that it reaches, its flags or the compiler changed.
"""

import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from layers import includes_of, reached_from, tracked
from tidy import PASSED, flags_by_source, output_of


def main() -> int:
    known = flags_by_source()
    common = output_of("clang++-19", "--version") + b"".join(
        file.read_bytes() for file in tracked("*.proto"))
    sources = tracked("*.cpp")
    covered = {includes_of(source)[0] for source in sources
               if includes_of(source)[:1] == [source.with_suffix(".hpp")]}
    files = {source: known[str(source)] for source in sources}
    for source in sources:
        for header in reached_from(source):
            if header.suffix == ".hpp" and header not in covered:
                files.setdefault(header, files[source])

    def check(file: Path) -> bool:
        command = ["clang++-19", "-std=c++20", "-fsyntax-only", "-w", "-xc++", *files[file], file]
        inputs = repr(command).encode() + b"".join(each.read_bytes() for each in reached_from(file))
        stamp = PASSED / hashlib.sha256(common + inputs).hexdigest()
        if not stamp.exists() and subprocess.run(list(map(str, command))).returncode != 0:
            return False
        stamp.touch()
        return True

    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(check, files))) else 1


if __name__ == "__main__":
    sys.exit(main())
