"""Has a release's programs store what users store, and keeps that in fixtures/VERSION-COMMIT.

    scripts/lib/postgres with python3 -B tests/releases/make_fixtures.py PROGRAMS COMMIT

PROGRAMS is the folder of the programs built from COMMIT. Name the new fixtures in stored_test.py.

    files.tar.xz   A killed server's folder, its backup, the users' homes and some match folders.
                   seen.json in it is what the release itself read there. Its keys are for tests.
    postgres.sql   The same server's data, as a dump of PostgreSQL.
    browser.json   The localStorage of a browser that has visited that server.
    inarow.toml    The example configuration, as released.
    proto/         The protocol, as released.
"""

import json
import re
import shutil
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from typing import Any

from programs import FIXTURES, TOP, Programs, Running, empty_database, objects, run

Seen = dict[str, Any]

CONFIGURATION = """\
restart-grace = "10m"
first-move-time = "10m"
max-games = 64
"""
MATCH = "inarow match random easy classic --openings random:2 --json"


def create_tournament(release: Programs, seen: Seen, options: str) -> str:
    """Returns the address at which to enter."""
    made = objects(release.output(f"inarow tournament create {release.address} --json {options}",
                                  "organiser"))
    seen["tournaments"].append(made[0]["id"])
    return str(made[1]["address"])


def code_of(address: str) -> str:
    return address.rpartition("/")[2]


def take_turns(*turns: tuple[Running, str]) -> None:
    """Each stone or choice is made once both players have seen the one before."""
    for player, typed in turns:
        player.type(typed)
        for each in {each for each, _ in turns}:
            each.event("choice" if typed in ("swap", "two") else "move")


def start_game(release: Programs, host: str, friend: str, options: str) -> tuple[Running, Running]:
    first, invitation = release.invite(host, options)
    return first, release.join(invitation, friend)


def use_the_server(release: Programs, seen: Seen) -> None:
    at = release.address
    release.play_bots(at, "one two", "--games 6")
    for options, names in (("--format swiss --rounds 3 --openings random:2", "one two three"),
                           ("--games 12 --sprt 0,100", "one two"),
                           ("--games 3", "one two three four")):
        entry = create_tournament(release, seen, f"--entrants {len(names.split())} {options}")
        release.play_bots(entry, names)
    seen["open_tournament"] = code_of(create_tournament(release, seen, "--entrants 2"))

    ann, bo = start_game(release, "ann", "bo", "")
    ann.type("1", "2", "3")
    bo.type("4", "5")
    ann.finish()
    bo.finish()

    ann, bo = (release.join(at, name, "--clock none") for name in ("ann", "bo"))
    start = ann.event("start")
    seen["in_play"] = start
    (ann if start["a"] == "ann" else bo).type("1")
    ann.event("move")
    bo.event("move")

    seen["invitation"] = code_of(release.invite("gus", "--game connect4")[1])
    for order in ("ban 203.0.113.0/24 spam", "rename three tre", "delete four", "mute two"):
        release.admin(order)


def use_the_club(release: Programs, seen: Seen) -> None:
    """What a server has had since schema 4."""
    at = release.address
    release.play_bots(at, "one two", "--games 2 --game 9x9x5+renju+swap2")
    release.play_bots(at, "one", "--games 2 --opponent computer-easy")
    ladder = create_tournament(release, seen, "--format ladder")
    release.play_bots(ladder, "one two", "--games 2 --bot-version first")
    seen["ladder"] = code_of(ladder)

    cy, di = start_game(release, "cy", "di", "--game gomoku+swap2")
    take_turns((cy, "h8"), (cy, "h9"), (cy, "h10"), (di, "two"), (di, "i8"))
    ed, flo = start_game(release, "ed", "flo", "--clock 3d/move --best-of 3")
    take_turns((ed, "1"), (flo, "4"))
    release.admin("ban mallory")


def use_a_home(release: Programs, seen: Seen) -> None:
    seen["events"] = objects(release.output("inarow play --hotseat --json", "lee",
                                            typed="1\n4\n2\n5\n3\n"))
    release.output("inarow play --hotseat", "lee", typed="1\n4\n", status=1)
    seen["records"] = release.output("inarow export", "lee")

    host = release.start("inarow host --listen 127.0.0.1:0 --name max --json"
                         + " --no-page" * ("--no-page" in seen["flags"]["inarow host"]), "max")
    friend = release.join(host.event("invite")["address"], "ned")
    host.type("1", "2", "3")
    friend.type("4", "5")
    host.finish()
    friend.finish()
    if "inarow puzzles" in seen["flags"]:
        release.output("inarow puzzles --plain", "pat", typed="skip\nskip\nquit\n")
    seen["exports"] = {user: objects(release.output("inarow export", user))
                       for user in ("ann", "max", "ned")}


def run_matches(release: Programs, seen: Seen) -> None:
    seen["standings"] = [each for each in objects(release.output(MATCH + " --out whole"))
                         if each["event"] == "standing"]
    half = release.start(MATCH + " --out half --games 200")
    seen["first_end"] = half.event("end")
    half.kill()
    waiting = release.start("inarow match random remote:zoe --games 2 --listen 127.0.0.1:0 --json "
                            "--out remote")
    seen["remote_code"] = code_of(waiting.event("invite")["address"])
    waiting.kill()


def dump_through_postgres(release: Programs) -> str:
    url = empty_database("release")
    release.output(f"inarow-server copy backup {url}")
    server = release.start(f"inarow-server --listen tls://127.0.0.1:0 --database {url} "
                           "--config inarow.toml")
    server.until("listening on")
    server.process.terminate()
    server.finish()
    # Only the latest psql knows these two commands.
    return re.sub(r"(?m)^\\(un)?restrict .*\n", "", run("pg_dump", "--no-owner", url))


def pack(folder: Path, archive: Path) -> None:
    def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
        entry.uid = entry.gid = 0
        entry.uname = entry.gname = ""
        return None if entry.name.endswith("-shm") else entry

    for file in filter(Path.is_file, folder.rglob("*")):
        for private in (str(folder), str(TOP), str(Path.home())):
            assert private.encode() not in file.read_bytes(), f"{file} holds {private}"
    with tarfile.open(archive, "w:xz") as tar:
        for each in sorted(folder.iterdir()):
            tar.add(each, each.name, filter=anonymous)


def copy_published(commit: str, out: Path) -> None:
    git = ("git", "-C", TOP)
    for path in run(*git, "ls-tree", "-r", "--name-only", commit, "proto/inarow").split():
        (out / path).parent.mkdir(parents=True, exist_ok=True)
        (out / path).write_text(run(*git, "show", f"{commit}:{path}"))
    (out / "inarow.toml").write_text(run(*git, "show", f"{commit}:server/service/inarow.toml"))


def make(programs: Path, commit: str, folder: Path) -> None:
    out = FIXTURES / f"{run(programs / 'inarow', '--version').split()[1]}-{commit[:7]}"
    shutil.rmtree(out, ignore_errors=True)
    copy_published(commit, out)
    (folder / "inarow.toml").write_text(CONFIGURATION)
    with Programs(programs, folder) as release:
        seen: Seen = {"flags": release.flags("inarow", "inarow-bot", "inarow-server"),
                      "tournaments": []}
        is_club = "--house" in seen["flags"]["inarow-server"]
        server = release.serve("--config inarow.toml" + " --house" * is_club)
        if is_club:
            (out / "browser.json").write_text(
                run("node", TOP / "tests/releases/use_the_page.js", release.http))
        use_the_server(release, seen)
        if is_club:
            use_the_club(release, seen)
        seen |= {"address": release.address, "view": release.server_view(seen["tournaments"]),
                 "metrics": release.metrics(), "unix_s": int(time.time())}
        release.output("inarow-server backup --data data backup")
        server.kill()
        release.close()

        use_a_home(release, seen)
        run_matches(release, seen)
        if is_club:
            (out / "postgres.sql").write_text(dump_through_postgres(release))
    shutil.rmtree(folder / "homes/guest", ignore_errors=True)
    (folder / "seen.json").write_text(json.dumps(seen))
    pack(folder, out / "files.tar.xz")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as work:
        make(Path(sys.argv[1]).resolve(), sys.argv[2], Path(work))
