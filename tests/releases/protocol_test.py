"""A client written for a release works with today's server, beside today's own clients."""

import tempfile
import unittest
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from google.protobuf.descriptor_pb2 import FileDescriptorSet
from inarow.v1 import client_pb2 as requests
from inarow.v1 import game_pb2 as games
from inarow.v1 import server_pb2 as server
from inarow.v1 import tournament_pb2 as tournaments

from manual_client import EVERY_ABILITY, Client, Refused, is_my_turn, random_id
from programs import FIXTURES, TOP, objects, run
from today import WithTodaysPrograms

RULESETS = {
    "tictactoe": games.Ruleset(width=3, height=3, k=3),
    "connect4": games.Ruleset(width=7, height=6, k=4, gravity=True),
    "gomoku-exact": games.Ruleset(width=15, height=15, k=5, exact=True),
    "gomoku+swap2": games.Ruleset(width=15, height=15, k=5, swap2=True),
    "renju": games.Ruleset(width=15, height=15, k=5, renju=True),
    "tictactoe+pie": games.Ruleset(width=3, height=3, k=3, pie=True),
}
RESULTS = {games.RESULT_A: "A", games.RESULT_B: "B", games.RESULT_DRAW: "Draw"}
# Tests drive several clients from one thread, so one may be slow to answer a ping.
SERVER_OPTIONS = "--heartbeat 10m --restart-grace 10m --first-move-time 10m"


def settings_of(game: str, rated: bool = True) -> games.Settings:
    return games.Settings(ruleset=RULESETS[game], rated=rated,
                          clock=games.Clock(base_ms=300_000, increment_ms=3000))


def record_of(game: games.Game) -> dict[str, Any]:
    """As `inarow export` has it."""
    return {"id": game.id, "a": game.a.player.name, "b": game.b.player.name,
            "moves": [[move.cell.row, move.cell.col] for move in game.moves],
            "result": RESULTS[game.ending.result]}


class AnyClient(WithTodaysPrograms):
    abilities: games.Abilities | None

    def setUp(self) -> None:
        super().setUp()
        self.today.address = "127.0.0.1:0"
        self.server = self.today.serve(SERVER_OPTIONS)
        self.at = self.today.address

    def sign_in(self, name: str = "") -> Client:
        client = Client(self.at, name, self.abilities)
        self.assertEqual(client.connect().name, name)
        self.addCleanup(client.close)
        return client

    def refused(self, code: str) -> AbstractContextManager[Any]:
        return self.assertRaisesRegex(Refused, f"^ERROR_CODE_{code}$")

    def pair(self, game: str) -> tuple[Client, games.Game, Client, games.Game]:
        """In a casual game, which the first of them starts."""
        ann, bo = self.sign_in("ann"), self.sign_in("bo")
        for each in (ann, bo):
            each.ask(seek=requests.Seek(seek_id=random_id(), settings=settings_of(game, False)))
        return ann, ann.next_game(), bo, bo.next_game()

    def exported(self) -> list[Any]:
        return objects(self.today.output(f"inarow export {self.at}"))

    def play_todays_bot(self, *names: str) -> Client:
        """Two games of each, which both ends must have seen alike."""
        old, played = self.sign_in("old"), []
        for name in names:
            bot = self.today.bot(self.at, "new", f"--games 2 --game {name}")
            for _ in range(2):
                old.ask(seek=requests.Seek(seek_id=random_id(), settings=settings_of(name)))
                played.append(record_of(old.play_out(old.next_game())))
            bot.finish()
        self.assert_keeps(self.exported(), played)
        return old

    def test_seeks_and_the_lists_of_their_games(self) -> None:
        old = self.play_todays_bot("tictactoe", "connect4", "gomoku-exact")
        records = self.exported()
        listed = old.whole_list("export_games", "game_list", "games")
        self.assert_keeps(records, [record_of(game) for game in listed])
        history = old.whole_list("get_history", "game_list", "games", name="old")
        self.assert_keeps(records[::-1], [record_of(game) for game in history])

        leaders = old.whole_list("get_leaderboard", "leaderboard", "entries",
                                 ruleset=RULESETS["tictactoe"])
        self.assertEqual(len(leaders), 2)
        self.assert_keeps(objects(self.today.output(f"inarow scores {self.at} --json")), [
            {"name": each.player.name, "wins": each.wins, "draws": each.draws,
             "losses": each.losses} for each in leaders])

    def test_the_lobbys_lists(self) -> None:
        ann, game, _, _ = self.pair("connect4")
        ann.ask(seek=requests.Seek(seek_id=random_id(), settings=settings_of("tictactoe")))
        guest = self.sign_in()
        [seek] = guest.whole_list("list_seeks", "seek_list", "seeks")
        self.assertEqual((seek.owner.name, seek.settings.ruleset), ("ann", RULESETS["tictactoe"]))
        players = guest.whole_list("list_players", "player_list", "players")
        self.assertEqual([each.player.name for each in players], ["ann", "bo"])
        live = guest.whole_list("list_live_games", "live_game_list", "games")
        self.assertEqual([each.id for each in live], [game.id])

    def test_an_invitation_with_a_takeback_chat_and_a_watcher(self) -> None:
        host, watcher = self.sign_in("ann"), self.sign_in()
        host.ask(invite=requests.Invite(seek_id=random_id(),
                                        settings=games.Settings(ruleset=RULESETS["tictactoe"])))
        friend = self.today.join(f"{self.at}/{host.event('seek_opened').seek_opened.code}", "bo")
        game = host.next_game()
        watcher.ask(watch=requests.Watch(game_id=game.id))

        host.move(game, cell=games.Cell(row=2, col=2))
        host.ask(make_offer=requests.MakeOffer(game_id=game.id, kind=games.OFFER_KIND_TAKEBACK))
        friend.event("offer")
        friend.type("accept")
        host.event("taken_back")
        host.ask(say=requests.Say(game_id=game.id, text="hello"))
        self.assertEqual(friend.event("chat")["text"], "hello")
        friend.type("4", "5")
        host.play_out(game)

        self.assertEqual(friend.event("end")["result"], "A")
        watcher.event("ended")
        self.assertEqual(record_of(watcher.games[game.id]), record_of(game))
        self.assert_keeps(record_of(game),
                          {"result": "A", "moves": [[0, 0], [1, 0], [0, 1], [1, 1], [0, 2]]})

    def test_a_refused_move_a_draw_and_a_rematch(self) -> None:
        ann, game, bo, same = self.pair("tictactoe")
        ann.move(game, cell=games.Cell(row=1, col=1))
        bo.catch_up()
        with self.refused("OCCUPIED"):
            bo.move(same, cell=games.Cell(row=1, col=1))
        bo.move(same, cell=games.Cell(row=0, col=0))
        for kind in (games.OFFER_KIND_DRAW, games.OFFER_KIND_REMATCH):
            ann.ask(make_offer=requests.MakeOffer(game_id=game.id, kind=kind))
            offer = bo.event("offered").offered.offer
            self.assertEqual((offer.kind, offer.by), (kind, games.SIDE_A))
            bo.ask(answer_offer=requests.AnswerOffer(game_id=game.id, offer_id=offer.id,
                                                     accept=True))
        rematch = ann.next_game()
        self.assertEqual(game.ending.reason, games.REASON_AGREEMENT)
        self.assertEqual((rematch.your_side, rematch.series.draws), (games.SIDE_B, 1))

    def test_a_tournament(self) -> None:
        organiser, follower = self.sign_in("organiser"), self.sign_in()
        opening = tournaments.Opening(moves=[games.Cell(row=1, col=1), games.Cell(row=0, col=0)])
        made = organiser.ask(create_tournament=requests.CreateTournament(
            nonce=random_id(), settings=tournaments.TournamentSettings(
                title="Cup", format=tournaments.FORMAT_SWISS, game=settings_of("tictactoe", False),
                games=2, size=3, openings=[opening]))).tournament_created
        follower.ask(follow_tournament=requests.FollowTournament(tournament_id=made.id))
        bot = self.today.bot(f"{self.at}/{made.code}", "new")
        with ThreadPoolExecutor() as pool:
            entrants = [self.sign_in(name) for name in ("old", "third")]
            played = list(pool.map(Client.play_tournament, entrants, [made.code] * 2))
        bot.finish()
        self.assertEqual(sum(played) + sum('"end"' in line for line in bot.lines), 2 * 4)

        follower.catch_up()
        self.assertEqual([game.HasField("ending") for game in follower.games.values()], [True] * 4)
        [listed] = follower.whole_list("list_tournaments", "tournament_list", "tournaments")
        self.assertEqual((listed.id, listed.settings.title, listed.state, listed.games_finished),
                         (made.id, "Cup", tournaments.TOURNAMENT_STATE_FINISHED, 4))

    def test_a_new_token(self) -> None:
        ann = self.sign_in("ann")
        ann.ask(change_token=requests.ChangeToken(token="a token that is long enough"))
        ann.close()
        with self.refused("WRONG_TOKEN"):
            ann.connect()
        ann.hello.token = "a token that is long enough"
        self.assertEqual(ann.ask(hello=ann.hello).welcome.name, "ann")
        self.assertIn("ann", self.today.admin("players"))

    def test_reconnecting_after_the_server_is_killed(self) -> None:
        ann, game, bo, same = self.pair("tictactoe")
        move = requests.Move(game_id=game.id, revision=game.revision, cell=games.Cell(row=1, col=1))
        ann.ask(move=move)
        self.server.kill()
        self.today.serve(SERVER_OPTIONS)
        for each in (ann, bo):
            each.close()
            self.assertEqual(each.connect(reconnecting=True).live_game_ids, [game.id])
            self.assertEqual(len(each.next_game().moves), 1)

        # Neither is done twice.
        ann.ask(move=move)
        ann.ask(seek=requests.Seek(seek_id=game.a.seek_id, renewal=True, settings=game.settings))
        self.assertEqual(ann.whole_list("list_seeks", "seek_list", "seeks"), [])
        with ThreadPoolExecutor() as pool:
            ends = list(pool.map(Client.play_out, (ann, bo), (game, same)))
        self.assert_keeps(self.exported() * 2, [record_of(each) for each in ends])

    def test_a_second_hello_takes_the_seat(self) -> None:
        first, second = self.sign_in("ann"), Client(self.at, "ann", self.abilities)
        second.hello.token = first.hello.token
        second.connect()
        self.addCleanup(second.close)
        self.assertEqual(first.event("goodbye").goodbye.code, server.ERROR_CODE_REPLACED)

    def test_a_slow_best_of_three(self) -> None:
        host, invitation = self.today.invite("ann", "--best-of 3 --clock 1d/move")
        friend = self.sign_in("bo")
        friend.ask(accept=requests.Accept(seek_id=random_id(), code=invitation.partition("/")[2]))
        host.type("4", "5", "6")
        self.assertEqual(friend.play_out(friend.next_game()).ending.result, games.RESULT_A)
        self.assertEqual(host.event("end")["result"], "A")


class WithEveryAbility(AnyClient):
    abilities = EVERY_ABILITY

    def test_the_server_names_all_that_it_did(self) -> None:
        guest = Client(self.at, "", self.abilities)
        named = guest.connect().abilities
        guest.close()
        self.assertLessEqual(set(EVERY_ABILITY.rules), set(named.rules))
        self.assertLessEqual({"slow", "start", "series"}, set(named.features))

    def test_games_whose_turn_the_server_states(self) -> None:
        self.play_todays_bot("gomoku+swap2", "renju", "tictactoe+pie")

    def test_each_step_of_swap2(self) -> None:
        ann, game, bo, same = self.pair("gomoku+swap2")

        def act(player: Client, choices: list["games.Choice.ValueType"], **what: Any) -> None:
            ann.catch_up()
            bo.catch_up()
            self.assertEqual((is_my_turn(game), is_my_turn(same)), (player is ann, player is bo))
            self.assertTrue(game.turn.opening)
            self.assertCountEqual(game.turn.choices, choices)
            player.move(player.games[game.id], **what)

        for col in range(3):
            act(ann, [], cell=games.Cell(row=7, col=col))
        act(bo, [games.CHOICE_SWAP, games.CHOICE_TWO], choice=games.CHOICE_TWO)
        for col in range(2):
            act(bo, [], cell=games.Cell(row=9, col=col))
        act(ann, [games.CHOICE_SWAP], cell=games.Cell(row=0, col=0))

        # By playing on, the opener has taken O.
        self.assertEqual((game.your_side, game.turn.actor), (games.SIDE_B, games.SIDE_A))
        self.assertFalse(game.turn.opening)
        watched = self.sign_in().ask(watch=requests.Watch(game_id=game.id)).game
        self.assertEqual((watched.a.player.name, watched.turn), ("bo", game.turn))
        self.assertEqual(list(watched.chosen), [games.CHOICE_TWO])
        self.assertEqual((watched.revision, game.revision), (7, 7))


class WithNoAbilities(AnyClient):
    abilities = None

    def test_a_game_under_a_later_rule_never_reaches_it(self) -> None:
        old = self.sign_in("bo")
        self.today.play_bots(self.at, "a b", "--games 1 --game tictactoe+pie")
        self.today.play_bots(self.at, "c d", "--games 1 --game tictactoe")
        self.assertEqual(len(self.exported()), 2)
        [listed] = old.whole_list("export_games", "game_list", "games")
        self.assertEqual(listed.settings.ruleset, RULESETS["tictactoe"])

        host, invitation = self.today.invite("ann", "--game renju")
        with self.refused("NEWER_CLIENT_NEEDED"):
            old.ask(accept=requests.Accept(seek_id=random_id(), code=invitation.partition("/")[2]))
        self.today.join(invitation, "cy")
        with self.refused("NEWER_CLIENT_NEEDED"):
            old.ask(watch=requests.Watch(game_id=host.event("start")["id"]))


def declarations(proto: Path) -> set[str]:
    """Each field and each value of an enum, with all that the binary and JSON forms depend on."""
    def within(scope: str, messages: Any, enums: Any) -> Iterator[str]:
        for enum in enums:
            yield from (f"{scope}.{enum.name}.{each.name} = {each.number}" for each in enum.value)
        for message in messages:
            name = f"{scope}.{message.name}"
            for field in message.field:
                yield (f"{name}.{field.name} = {field.number}, label {field.label}, "
                       f"type {field.type_name or field.type}, optional {field.proto3_optional}")
            yield from within(name, message.nested_type, message.enum_type)

    with tempfile.NamedTemporaryFile() as out:
        run("protoc", "-I", proto, "-o", out.name, *proto.rglob("*.proto"))
        return {each for file in FileDescriptorSet.FromString(out.read()).file
                for each in within(file.package, file.message_type, file.enum_type)}


class Definitions(unittest.TestCase):
    maxDiff = None

    def test_all_that_a_release_declared_is_declared_alike(self) -> None:
        todays = declarations(TOP / "proto")
        for release in FIXTURES.iterdir():
            released = declarations(release / "proto")
            self.assertTrue(released)
            self.assertEqual(released - todays, set(), release.name)


def load_tests(loader: unittest.TestLoader, *_: object) -> unittest.TestSuite:
    """AnyClient runs only as its subclasses."""
    return unittest.TestSuite(map(loader.loadTestsFromTestCase,
                                  (WithEveryAbility, WithNoAbilities, Definitions)))
