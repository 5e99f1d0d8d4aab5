"""A client as someone would have written it from the protocol's manual of 0.1.0, at commit 0ebb3af.

It is built on that release's proto/, and stands for the programs that users already have. So when
it fails, the server is what must change.
"""

import secrets
import socket
from typing import Any

from inarow.v1 import client_pb2 as requests
from inarow.v1 import game_pb2 as games
from inarow.v1 import server_pb2 as server

EVERY_ABILITY = games.Abilities(rules=["gravity", "exact", "renju", "caro", "pie", "swap2"],
                                features=["slow"])


class Refused(Exception):
    """With the name of the error's code."""


def random_id() -> int:
    return secrets.randbits(63) + 1


def other(side: "games.Side.ValueType") -> "games.Side.ValueType":
    return games.SIDE_A if side == games.SIDE_B else games.SIDE_B


def is_my_turn(game: games.Game) -> bool:
    if game.HasField("turn"):
        return game.turn.actor == game.your_side
    return game.your_side == (games.SIDE_B if len(game.moves) % 2 else games.SIDE_A)


def first_free_cell(game: games.Game) -> games.Cell:
    rules = game.settings.ruleset
    taken = {(cell.row, cell.col)
             for cell in [*(move.cell for move in game.moves), *game.turn.forbidden]}
    row, col = next((row, col) for row in range(rules.height) for col in range(rules.width)
                    if (row, col) not in taken)
    return games.Cell(col=col) if rules.gravity else games.Cell(row=row, col=col)


class Client:
    def __init__(self, address: str, name: str, abilities: games.Abilities | None) -> None:
        self.host, _, self.port = address.partition(":")
        self.hello = requests.Hello(protocol_version=1, name=name, token=secrets.token_hex(16),
                                    instance=random_id(), abilities=abilities)
        self.games: dict[str, games.Game] = {}
        self.request_id = 0

    def connect(self, reconnecting: bool = False) -> server.Welcome:
        self.socket = socket.create_connection((self.host, int(self.port)), timeout=120)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.input = self.socket.makefile("rb")
        self.events: list[server.ServerMessage] = []
        self.hello.reconnecting = reconnecting
        return self.ask(hello=self.hello).welcome

    def close(self) -> None:
        self.input.close()
        self.socket.close()

    def send(self, message: requests.ClientMessage) -> None:
        size, prefix = message.ByteSize(), bytearray()
        while size > 127:
            prefix.append(size & 127 | 128)
            size >>= 7
        self.socket.sendall(prefix + bytes([size]) + message.SerializeToString())

    def receive(self) -> server.ServerMessage:
        size = shift = 0
        while byte := self.input.read(1):
            size |= (byte[0] & 127) << shift
            shift += 7
            if byte[0] < 128:
                message = server.ServerMessage()
                message.ParseFromString(self.input.read(size))
                self.take_in(message)
                return message
        raise ConnectionError(f"the server has closed the connection, after {self.events[-1:]}")

    def take_in(self, message: server.ServerMessage) -> None:
        kind = message.WhichOneof("body")
        if kind == "ping":
            self.send(requests.ClientMessage(pong=games.Pong(nonce=message.ping.nonce)))
        elif kind == "game":
            self.games.setdefault(message.game.id, games.Game()).CopyFrom(message.game)
        elif kind == "ended":
            self.games[message.ended.game_id].ending.CopyFrom(message.ended.ending)
        elif kind == "moved":
            self.advance(message.moved).moves.append(message.moved.move)
        elif kind == "chose":
            self.advance(message.chose).chosen.append(message.chose.choice)
        elif kind == "taken_back":
            game = self.advance(message.taken_back)
            del game.moves[message.taken_back.ply:]
            del game.chosen[message.taken_back.chosen:]
        if kind and not message.request_id:
            self.events.append(message)

    def advance(self, event: server.Moved | server.Chose | server.TakenBack) -> games.Game:
        game = self.games[event.game_id]
        game.revision = event.revision
        if event.HasField("turn"):
            if event.turn.opener != game.turn.opener:
                a, b = (games.Seat(player=seat.player) for seat in (game.a, game.b))
                game.a.CopyFrom(b)
                game.b.CopyFrom(a)
                game.your_side = game.your_side and other(game.your_side)
            game.turn.CopyFrom(event.turn)
        return game

    def ask(self, **body: Any) -> server.ServerMessage:
        self.request_id += 1
        self.send(requests.ClientMessage(request_id=self.request_id, **body))
        while (reply := self.receive()).request_id != self.request_id:
            assert not reply.request_id, f"a reply to no open request: {reply}"
        if reply.HasField("error"):
            assert reply.error.reason, "a refusal has a reason for people"
            raise Refused(server.ErrorCode.Name(reply.error.code))
        return reply

    def event(self, *kinds: str) -> server.ServerMessage:
        """The oldest of those kinds that has not been asked for yet."""
        while True:
            for index, event in enumerate(self.events):
                if event.WhichOneof("body") in kinds:
                    return self.events.pop(index)
            self.receive()

    def next_game(self) -> games.Game:
        return self.games[self.event("game").game.id]

    def catch_up(self) -> None:
        self.ask(ping=games.Ping(nonce=1))

    def move(self, game: games.Game, **what: Any) -> None:
        self.ask(move=requests.Move(game_id=game.id, revision=game.revision, **what))

    def play_out(self, game: games.Game) -> games.Game:
        """It makes every choice that it can, and otherwise takes the first free cell."""
        while not game.HasField("ending"):
            is_over = any(each.moved.last and each.moved.game_id == game.id for each in self.events)
            if is_over or not is_my_turn(game):
                self.receive()
            elif game.turn.choices:
                self.move(game, choice=game.turn.choices[-1])
            else:
                self.move(game, cell=first_free_cell(game))
        return game

    def play_tournament(self, code: str) -> int:
        """Returns how many games it had."""
        played = 0
        while True:
            try:
                self.ask(accept=requests.Accept(seek_id=random_id(), code=code))
            except Refused as refusal:
                if refusal.args != ("ERROR_CODE_NO_SUCH_INVITATION",):
                    raise
            event = self.event("game", "tournament_changed")
            if not event.HasField("game"):
                return played
            self.play_out(self.games[event.game.id])
            played += 1

    def whole_list(self, request: str, reply: str, entries: str, **fields: Any) -> list[Any]:
        """In pages of two."""
        found: list[Any] = []
        cursor = ""
        while True:
            page = requests.Page(cursor=cursor, size=2)
            part = getattr(self.ask(**{request: fields | {"page": page}}), reply)
            found += getattr(part, entries)
            if not (cursor := part.next):
                return found
