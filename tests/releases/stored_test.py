"""Today's programs open what each release stored, and find it whole."""

import json
import os
import re
import shutil
import tarfile
import time
import unittest
from typing import Any

from make_fixtures import MATCH, take_turns
from programs import FIXTURES, empty_database, objects, run
from today import WithTodaysPrograms

MINUTE_S = 60
YEAR_S = 365 * 24 * 60 * MINUTE_S


class EveryRelease(WithTodaysPrograms):
    release: str

    def setUp(self) -> None:
        super().setUp()
        self.fixtures = FIXTURES / self.release
        with tarfile.open(self.fixtures / "files.tar.xz") as files:
            files.extractall(self.folder)
        self.seen = json.loads((self.folder / "seen.json").read_text())
        self.set_date(MINUTE_S)

    def set_date(self, seconds_later: int) -> None:
        """Invitations expire and ratings age, so the programs are told the date of the fixtures."""
        shift_s = self.seen["unix_s"] + seconds_later - int(time.time())
        self.today.environment |= {"LD_PRELOAD": os.environ["INAROW_SHIFTED_DATE"],
                                   "INAROW_DATE_SHIFT_S": str(shift_s)}

    def serve(self, options: str = "") -> str:
        """Returns the address without its fingerprint, which each home must have pinned."""
        self.today.serve("--config inarow.toml " + options)
        (old, old_port), (new, port) = (
            each.rsplit(":", 1) for each in (self.seen["address"], self.today.address))
        self.assertEqual(new, old, "the certificate")
        # The release's port may be in use here, so the homes are told of the new one.
        for file in [*self.folder.glob("homes/*/servers/*"),
                     *self.folder.glob("homes/*/unfinished/*")]:
            file.write_text(file.read_text().replace(f":{old_port}", f":{port}"))
            file.rename(file.with_name(file.name.replace(f"%3a{old_port}", f"%3a{port}")))
        return f"tls://127.0.0.1:{port}"

    def view(self) -> dict[str, Any]:
        return self.today.server_view(self.seen["tournaments"])

    def check_server(self, at: str) -> None:
        """All reads as it did, and all that was unfinished goes on, with the saved tokens."""
        today = self.today
        self.assert_keeps(self.view(), self.seen["view"])

        first, second = (today.join(at, self.seen["in_play"][side]) for side in "ab")
        self.assert_keeps(first.event("start"), self.seen["in_play"])
        first.type("2", "3")
        second.type("4", "5")
        self.assertEqual(first.event("end")["result"], "A")

        today.play_bots(f"{at}/{self.seen['open_tournament']}", "one three")
        last = objects(today.output(f"inarow export {at}", "one"))[-1]
        self.assertEqual({last["a"], last["b"]}, {"one", "tre"}, "three was renamed")

        start = today.join(f"{today.address}/{self.seen['invitation']}", "hal").event("start")
        self.assert_keeps(start, {"game": "connect4", "a": "gus", "b": "hal"})
        today.start(f"inarow join {today.address} --name gus", "stranger").until("is taken")

    def test_a_killed_servers_folder(self) -> None:
        self.check_server(self.serve())

    def test_a_backup(self) -> None:
        shutil.rmtree(self.folder / "data")
        (self.folder / "backup").rename(self.folder / "data")
        self.check_server(self.serve())

    def test_a_year_later_the_games_are_there_and_the_invitation_has_expired(self) -> None:
        self.set_date(YEAR_S)
        self.serve()
        view = self.view()
        for part in ("export {}", "admin games", "admin bans"):
            self.assert_keeps(view[part], self.seen["view"][part], part)
        self.today.join(f"{self.today.address}/{self.seen['invitation']}", "hal").until("expired")

    def test_every_metric_is_still_there(self) -> None:
        self.serve()
        self.assertEqual(set(self.seen["metrics"]) - set(self.today.metrics()), set())

    def test_every_flag_is_still_there(self) -> None:
        flags = self.today.flags("inarow", "inarow-bot", "inarow-server")
        for command, old in self.seen["flags"].items():
            self.assertEqual(set(old) - set(flags[command]), set(), command)

    def test_every_key_of_the_example_configuration(self) -> None:
        example = (self.fixtures / "inarow.toml").read_text()
        # The other examples name files that are not here.
        every_key = re.sub(r"(?m)^#(?!cert|key-file)(?=[a-z-]+ = )", "", example)
        self.assertIn("\nmax-games = ", every_key)
        for text in (example, every_key):
            (self.folder / "example.toml").write_text(text)
            self.today.output("inarow-server --config example.toml --check-config")

    def test_every_field_of_the_events(self) -> None:
        events = objects(self.today.output("inarow play --hotseat --json", "lee",
                                           typed="1\n4\n2\n5\n3\n"))
        self.assert_keeps(events, [each | {"id": events[0]["id"]} for each in self.seen["events"]])

    def test_local_games_and_their_records(self) -> None:
        output, records = self.today.output, self.seen["records"]
        self.assert_keeps(objects(output("inarow export", "lee")), objects(records))
        self.assertEqual(output("inarow judge", typed=records), "A\n")
        resumed = output("inarow play --resume --json", "lee", typed="2\n5\n3\n")
        self.assertEqual(objects(resumed)[-1]["result"], "A")
        self.assertEqual(len(objects(output("inarow export", "lee"))), 2)

    def test_hosted_games_and_those_kept_from_a_server(self) -> None:
        for user, records in self.seen["exports"].items():
            self.assert_keeps(objects(self.today.output("inarow export", user)), records, user)

    def test_a_finished_match(self) -> None:
        standings = objects(self.today.output(MATCH + " --out whole"))
        self.assert_keeps(standings, self.seen["standings"])

    def test_a_killed_match(self) -> None:
        self.today.output(MATCH + " --out half --games 200")
        games = objects((self.folder / "half/games.jsonl").read_text())
        results = {each["id"]: each["result"] for each in games}
        self.assertEqual((len(games), len(results)), (600, 600))
        self.assertEqual(results[self.seen["first_end"]["id"]], self.seen["first_end"]["result"])

    def test_a_name_set_aside_for_a_remote_entrant(self) -> None:
        match = self.today.start("inarow match random remote:zoe --games 2 --listen 127.0.0.1:0 "
                                 "--json --out remote")
        entry = match.event("invite")["address"]
        self.assertTrue(entry.endswith("/" + self.seen["remote_code"]), entry)
        self.today.play_bots(entry, "zoe")
        match.finish()
        games = objects((self.folder / "remote/games.jsonl").read_text())
        self.assertEqual([{each["a"], each["b"]} for each in games], [{"random", "zoe"}] * 2)


class Schema1(EveryRelease):
    release = "0.1.0-bcbf2ba"


class Schema4(EveryRelease):
    release = "0.1.0-0ebb3af"

    def serve(self, options: str = "") -> str:
        return super().serve(options + " --house")

    def check_server(self, at: str) -> None:
        super().check_server(at)
        self.check_swap2_opening(at)
        self.check_slow_series(at)
        self.check_computers_account(at)
        self.check_banned_name()
        self.check_ladder(at)

    def check_swap2_opening(self, at: str) -> None:
        """After three stones, `two`, and one of those two."""
        cy, di = (self.today.join(at, name) for name in ("cy", "di"))
        for each in (cy, di):
            each.until('"ply":4')
        take_turns((di, "i9"), (cy, "a1"), (di, "a2"))
        cy.type("resign")
        di.finish()
        self.assert_keeps(objects(self.today.output("inarow export", "di")), [{
            "a": "di", "b": "cy", "opener": "cy", "chosen": ["two"], "result": "A",
            "moves": [[7, 7], [6, 7], [5, 7], [7, 8], [6, 8], [14, 0], [13, 0]]}])

    def check_slow_series(self, at: str) -> None:
        # Only the bookmark in unfinished/ says which server to ask.
        waiting = objects(self.today.output("inarow games --json", "ed"))
        self.assert_keeps(waiting, [{"clock": "3d/move", "opponent": "flo", "your_turn": True}])

    def check_computers_account(self, at: str) -> None:
        self.today.play_bots(at, "one", "--games 1 --opponent computer-easy")
        [score] = [each for each in objects(self.today.output(f"inarow scores {at} --json", "one"))
                   if each["name"].startswith("computer")]
        self.assertEqual(score["name"], "computer-easy")
        self.assertEqual(score["wins"] + score["draws"] + score["losses"], 3)

    def check_banned_name(self) -> None:
        self.today.join(self.today.address, "mallory").until("banned")
        self.today.admin("unban mallory")
        self.today.invite("mallory")

    def check_ladder(self, at: str) -> None:
        self.today.play_bots(f"{at}/{self.seen['ladder']}", "one two",
                             "--games 2 --bot-version first")
        latest = objects(self.today.output(f"inarow tournament list {at} --json", "one"))[0]
        self.assert_keeps(latest, {"format": "ladder", "entrants": 2, "games_finished": 4})

    def test_a_dump_of_postgres(self) -> None:
        url = empty_database(self.release)
        run("psql", "-Xq", "-v", "ON_ERROR_STOP=1", url, "-f", self.fixtures / "postgres.sql")
        shutil.rmtree(self.folder / "data")
        self.check_server(self.serve("--database " + url))

    def test_the_place_in_the_puzzles(self) -> None:
        self.assertIn("Puzzle 3 of", self.today.output("inarow puzzles --plain", "pat", "quit\n"))


def load_tests(loader: unittest.TestLoader, *_: object) -> unittest.TestSuite:
    """EveryRelease has no fixtures of its own."""
    return unittest.TestSuite(map(loader.loadTestsFromTestCase, (Schema1, Schema4)))
