"""Runs clang-tidy on all C++, or on the groups named. scripts/lint calls it.

So that the libraries' headers are read less often, each group of sources is checked as one
translation unit. Two files of a group must therefore not have file-local names that clash. A group
that has passed before is skipped unless its sources, a header, the settings or the tool changed.
"""

import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# A source is in the first group that has its folder. The slowest come first.
GROUPS = {
    "server-tests": ["tests/server", "tests/sim", "tests/fuzz"],
    "client": ["client"],
    "server": ["server"],
    "common": ["common"],
    "program-tests": ["tests/e2e", "tests/operator", "tests/standby", "tests/tournament",
                      "tests/web"],
    "bot": ["bot"],
    "bot-tests": ["tests/bot"],
    "common-tests": ["tests/common"],
    "client-tests": ["tests/client"],
    "benchmarks": ["tests/bench"],
}
LANGUAGE = ["-std=c++20", "-w"]
BUILD = Path("build-lint")
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
PASSED = CACHE / "inarow-lint"
# Debian's clang-tidy spends most of its time searching the libraries' headers for findings that it
# then hides. From version 22 it skips them.
LLVM = 22
TOOLS = CACHE / f"inarow-llvm-{LLVM}"


def output_of(*words: object) -> bytes:
    return subprocess.run([str(word) for word in words], check=True, stdout=subprocess.PIPE).stdout


def install_tools() -> None:
    """Puts conda-forge's clang-tidy into the cache, unless it is there."""
    installed = TOOLS / "installed"
    if installed.exists():
        return
    if not shutil.which("micromamba"):
        sys.exit(f"clang-tidy {LLVM} comes from conda-forge. Install micromamba, which fetches it, "
                 "or run scripts/lint --quick")
    print(f"Installing clang-tidy {LLVM} into {TOOLS}", file=sys.stderr)
    shutil.rmtree(TOOLS, ignore_errors=True)
    # The compiler has headers that clang-tidy needs. Left free, libclang would bring a second LLVM.
    packages = [f"clang-tools={LLVM}", f"clang-{LLVM}", f"libclang13={LLVM}"]
    if subprocess.run(["micromamba", "create", "-y", "-q", "-p", str(TOOLS), "-c", "conda-forge",
                       *packages]).returncode != 0:
        sys.exit(f"micromamba could not install {' '.join(packages)}")
    installed.touch()


def flags_by_source() -> dict[str, list[str]]:
    """The definitions and header folders with which the build compiles each source."""
    found = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags = [word.replace(os.getcwd(), ".") for word in words
                 if word.startswith(("-D", "-I", "-isystem"))]
        sources = [entry["file"]]
        if entry["file"].endswith(".cxx"):
            sources = re.findall(r'#include "(.*)"', Path(entry["file"]).read_text())
        found.update({os.path.relpath(source): flags for source in sources})
    return found


def check(group: str, sources: list[str], flags: list[str]) -> bool:
    # Under this name, the analyzer treats the included sources as code and not as headers.
    unit = BUILD / "lint" / group / "UnifiedSource.cxx"
    unit.parent.mkdir(parents=True, exist_ok=True)
    with unit.open("w") as file:
        for number, source in enumerate(sources):
            for entry in ("main", "LLVMFuzzerTestOneInput"):
                file.write(f"#undef {entry}\n#define {entry} {entry}_{number}\n")
            file.write(f'#include "{source}"  // NOLINT(bugprone-suspicious-include)\n')
    # Most of the libraries' templates are never used, and so are then never parsed.
    flags = [*LANGUAGE, "-fdelayed-template-parsing", "-fno-caret-diagnostics", *flags]
    tidy, compiler = TOOLS / "bin" / "clang-tidy", TOOLS / "bin" / f"clang++-{LLVM}"
    inputs = (output_of(tidy, "--version") + Path(".clang-tidy").read_bytes() +
              output_of(compiler, "-E", "-C", "-P", "-dD", *flags, unit))
    stamp = PASSED / hashlib.sha256(inputs).hexdigest()
    if not stamp.exists():
        if subprocess.run([str(tidy), "--quiet", str(unit), "--", *flags]).returncode != 0:
            return False
        PASSED.mkdir(parents=True, exist_ok=True)
        stamp.touch()
    return True


def main() -> int:
    known = flags_by_source()
    members: dict[str, list[str]] = {group: [] for group in GROUPS}
    for source in output_of("git", "ls-files", "*.cpp").decode().splitlines():
        group = next((name for name, folders in GROUPS.items()
                      if any(source.startswith(folder + "/") for folder in folders)), None)
        if group is None or source not in known:
            sys.exit(f"{source} is in no target or no group, so it would not be checked")
        members[group].append(source)
    if unknown := set(sys.argv[1:]) - set(GROUPS):
        sys.exit(f"there is no group {min(unknown)}: use {', '.join(GROUPS)}")
    install_tools()

    def check_group(group: str) -> bool:
        flags = dict.fromkeys(flag for source in members[group] for flag in known[source])
        # Curses defines macros such as `lines`, so the one file that includes it comes last.
        sources = sorted(members[group], key=lambda source: source == "client/screen/terminal.cpp")
        return check(group, sources, list(flags))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(check_group, sys.argv[1:] or GROUPS))) else 1


if __name__ == "__main__":
    sys.exit(main())
