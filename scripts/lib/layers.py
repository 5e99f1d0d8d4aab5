"""Fails if a file of the product reaches a header of a target that its own does not link, if two
targets share a folder, or if links go round in a circle. scripts/lint calls it.
"""

import graphlib
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass
class Target:
    folder: Path
    public: list[str]
    private: list[str]


def tracked(*patterns: str) -> list[Path]:
    names = subprocess.run(["git", "ls-files", *patterns], check=True, text=True,
                           stdout=subprocess.PIPE).stdout
    return [Path(name) for name in names.splitlines()]


@cache
def includes_of(file: Path) -> list[Path]:
    """Those that are in the tree, which leaves out generated ones."""
    names = re.findall(r'^#include "(.*)"', file.read_text(), re.MULTILINE)
    return [Path(name) for name in names if Path(name).exists()]


def reached_from(file: Path) -> list[Path]:
    reached = [file]
    for each in reached:
        reached += [header for header in includes_of(each) if header not in reached]
    return reached


def read_targets(listing: Path) -> dict[str, Target]:
    rows = [line.split("|") for line in listing.read_text().splitlines()]
    return {name: Target(Path(folder), public.split(";"), private.split(";"))
            for name, folder, public, private in rows if not folder.startswith("tests")}


def faults(targets: dict[str, Target]) -> list[str]:
    graphlib.TopologicalSorter(
        {name: target.public + target.private for name, target in targets.items()}).prepare()
    by_folder = {target.folder: name for name, target in targets.items()}
    found = [f"{target.folder} holds both {name} and {by_folder[target.folder]}"
             for name, target in targets.items() if by_folder[target.folder] != name]

    def owner_of(file: Path) -> str:
        return next((by_folder[folder] for folder in file.parents if folder in by_folder), "tests")

    def with_public(names: list[str]) -> set[str]:
        return set(names).union(*(with_public(targets[name].public) for name in names
                                  if name in targets))

    for file in tracked("*.cpp", "*.hpp", ":!tests"):
        own = owner_of(file)
        linked = with_public([own, *targets[own].private])
        for header in reached_from(file):
            if owner_of(header) not in linked:
                found.append(f"{file} reaches {header}, but {own} does not link {owner_of(header)}")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(faults(read_targets(Path(sys.argv[1])))) or None)
