"""A release's programs work with today's, both ways, and today's open what the release wrote."""

import json
import re
import shutil
import unittest

from programs import NEW, OLD, Programs, objects


class Mixed(Programs):
    def evening(self, server, clients):
        """Games between both versions' clients, and every command that talks to a server."""
        self.serve(server)
        at = self.address
        for game in ("tictactoe", "connect4", "gomoku-exact"):
            for bot in [self.bot(version, at, name, f"--games 2 --game {game}")
                        for version, name in ((OLD, "old"), (NEW, "new"))]:
                bot.finish()

        host = self.start(clients, f"inarow host --on {at} --name ann --json", user="ann")
        invitation = json.loads(host.until('"invite"'))["address"]
        friend = self.start(server, f"inarow join {invitation} --name bo --json", user="bo")
        game = json.loads(host.until('"start"'))["id"]
        watcher = self.start(clients, f"inarow watch {at} {game} --json")
        watcher.until('"start"')
        host.type("9", "undo")
        friend.until('"offer"')
        friend.type("accept")
        host.until('"takeback"')
        host.type("say hello", "1", "2", "3")
        friend.type("4", "5")
        for each in (host, friend, watcher):
            self.assertEqual(json.loads(each.until('"end"'))["result"], "A")

        made = objects(self.output(clients, f"inarow tournament create {at} --format swiss --json "
                                   "--entrants 3 --openings random:2 --title Cup"))
        follower = self.start(clients, f"inarow tournament show {at} --follow --json",
                              made[0]["id"])
        follower.until('"tournament"')
        for bot in [self.bot(version, made[1]["address"], name)
                    for version, name in ((OLD, "old"), (NEW, "new"), (clients, "third"))]:
            bot.finish()
        follower.finish()
        self.assertEqual(sum('"end"' in line for line in follower.lines), 4)

        self.output(clients, f"inarow token rotate {at} --name ann", user="ann")
        self.assertIn("ann", self.admin(clients, "players"))
        for command in (f"export {at}", f"scores {at} --json", f"tournament list {at} --json"):
            old, new = (objects(self.output(each, "inarow " + command)) for each in (OLD, NEW))
            self.assertTrue(old)
            self.assert_keeps(new, old)

    def test_old_clients_on_a_new_server(self):
        self.evening(server=NEW, clients=OLD)

    def test_new_clients_on_an_old_server(self):
        self.evening(server=OLD, clients=NEW)

    def test_a_game_under_a_new_rule_never_reaches_an_old_client(self):
        self.serve(NEW)
        at = self.address
        for bot in [self.bot(NEW, at, name, f"--games 1 --game {game}")
                    for game, name in zip(["tictactoe+pie"] * 2 + ["tictactoe"] * 2, "abcd")]:
            bot.finish()
        old, new = (objects(self.output(each, f"inarow export {at}")) for each in (OLD, NEW))
        self.assertEqual(len(new), 2)
        self.assertEqual([each["game"] for each in old], ["tictactoe"])

        host = self.start(NEW, f"inarow host --on {at} --game renju --name ann --json", user="ann")
        invitation = json.loads(host.until('"invite"'))["address"]
        self.start(OLD, f"inarow join {invitation} --name bo", user="bo").until("newer")
        self.start(NEW, f"inarow join {invitation} --name bo", user="bo")
        game = json.loads(host.until('"start"'))["id"]
        self.start(OLD, f"inarow watch {at} {game}").until("newer")

    def test_an_old_client_plays_a_slow_best_of_three(self):
        self.serve(NEW)
        host = self.start(NEW, f"inarow host --on {self.address} --name ann --json --best-of 3 "
                          "--clock 1d/move", user="ann")
        invitation = json.loads(host.until('"invite"'))["address"]
        friend = self.start(OLD, f"inarow join {invitation} --name bo --json", user="bo")
        host.type("1", "2", "3")
        friend.type("4", "5")
        for each in (host, friend):
            self.assertEqual(json.loads(each.until('"end"'))["result"], "A")

    def test_every_flag_is_still_there(self):
        def check(command):
            old, new = (self.output(version, command, "--help") for version in (OLD, NEW))
            flags = r"(?m)^  (?:-\w, ?)?(--[a-z-]+)"
            self.assertLessEqual(set(re.findall(flags, old)), set(re.findall(flags, new)), command)
            for verb in re.findall(r"(?m)^  ([a-z-]+)  ", old.partition("Subcommands:")[2]):
                check(f"{command} {verb}")

        for program in ("inarow", "inarow-bot", "inarow-server"):
            check(program)


class Stored(Programs):
    def view(self, version, tournaments):
        """All that can be read of a server."""
        commands = [f"export {self.address}", f"scores {self.address} --json",
                    *(f"tournament show {self.address} {each} --json" for each in tournaments)]
        routes = ["rulesets", "leaderboards/tictactoe", "games", "live-games", "players/one/games",
                  "tournaments", *(f"tournaments/{each}" for each in tournaments)]
        return ([objects(self.output(version, "inarow " + command)) for command in commands] +
                [json.loads(self.get("/api/v1/" + route)) for route in routes] +
                [objects(self.admin(version, order + " --json")) for order in ("games", "bans")])

    def metrics(self):
        text = re.sub(r"{version=.*}", "", self.get("/metrics"))
        return set(re.findall(r"(?m)^(inarow_\S+) ", text))

    def test_a_killed_servers_folder_and_its_backup(self):
        config = self.folder / "inarow.toml"
        config.write_text('restart-grace = "10m"\nmax-games = 64\n')
        server = self.serve(OLD, "--config", config)
        at, tournaments = self.address, []
        for bot in [self.bot(OLD, at, name, "--games 6") for name in ("one", "two")]:
            bot.finish()
        for options in ("--entrants 3 --format swiss --rounds 3 --openings random:2",
                        "--entrants 2 --games 12 --sprt 0,100", "--entrants 4 --games 3"):
            made = objects(self.output(OLD, f"inarow tournament create {at} --json {options}"))
            tournaments.append(made[0]["id"])
            names = ("one", "two", "three", "four")[:int(options.split()[1])]
            for bot in [self.bot(OLD, made[1]["address"], name) for name in names]:
                bot.finish()
        made = objects(self.output(OLD, f"inarow tournament create {at} --json --entrants 2"))
        tournaments.append(made[0]["id"])
        ann, bo = (self.start(OLD, f"inarow join {at} --name {name} --clock none --json", user=name)
                   for name in ("ann", "bo"))
        ann_first = json.loads(ann.until('"start"'))["a"] == "ann"
        first, second = (ann, bo) if ann_first else (bo, ann)
        first.type("1")
        second.until('"move"')
        for order in ("ban 203.0.113.0/24 spam", "rename three tre", "delete four"):
            self.admin(OLD, order)
        before, metrics = self.view(OLD, tournaments), self.metrics()
        self.output(OLD, "inarow-server backup --data", self.data, self.folder / "backup")
        server.kill()

        server = self.serve(NEW, "--config", config)
        self.assertEqual(self.address, at, "the certificate")
        self.assert_keeps(self.view(NEW, tournaments), before)
        self.assertLessEqual(metrics, self.metrics())
        first.type("2", "3")
        second.type("4", "5")
        self.assertEqual(json.loads(first.until('"end"'))["result"], "A")
        # With the tokens that the release saved, and the code that it gave.
        for bot in [self.bot(NEW, made[1]["address"], name) for name in ("one", "three")]:
            bot.finish()

        server.kill()
        shutil.rmtree(self.data)
        (self.folder / "backup").rename(self.data)
        self.serve(NEW)
        self.assert_keeps(self.view(NEW, tournaments), before)

    def test_local_games_and_their_records(self):
        self.output(OLD, "inarow play --hotseat", typed="1\n4\n2\n5\n3\n")
        self.output(OLD, "inarow play --hotseat", typed="1\n4\n", status=1)
        records = self.output(OLD, "inarow export")
        self.assert_keeps(objects(self.output(NEW, "inarow export")), objects(records))
        self.assertEqual(self.output(NEW, "inarow judge", typed=records), "A\n")
        resumed = self.output(NEW, "inarow play --resume --json", typed="2\n5\n3\n")
        self.assertEqual(objects(resumed)[-1]["result"], "A")
        self.assertEqual(len(objects(self.output(NEW, "inarow export"))), 2)

    def test_match_folders(self):
        match = "inarow match random easy classic --openings random:2 --json --out"
        standings = [each for each in objects(self.output(OLD, match, self.folder / "whole"))
                     if each["event"] == "standing"]
        self.assert_keeps(objects(self.output(NEW, match, self.folder / "whole")), standings)

        half = self.folder / "half"
        runner = self.start(OLD, match, half, "--games", 200)
        seen = json.loads(runner.until('"end"'))
        runner.kill()
        self.output(NEW, match, half, "--games", 200)
        games = {each["id"]: each for each in objects((half / "games.jsonl").read_text())}
        self.assertEqual(len(games), 600)
        self.assertEqual(games[seen["id"]]["result"], seen["result"])


if __name__ == "__main__":
    unittest.main()
