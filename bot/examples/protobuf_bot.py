#!/usr/bin/python3
"""A player that speaks to the server itself, and moves at random.

    protoc -I proto --python_out=bot/examples proto/inarow/v1/*.proto
    bot/examples/protobuf_bot.py [tls://[FINGERPRINT@]]HOST[:PORT][/CODE] NAME [KEY]

It plays one game of tic-tac-toe, or with a code, that invitation or tournament. KEY is the
registration key, on a server that asks new names for one.
"""
import hashlib
import random
import secrets
import socket
import ssl
import sys
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from inarow.v1 import game_pb2 as games
from inarow.v1 import server_pb2 as server
from inarow.v1.client_pb2 import Accept, ClientMessage, Hello, Move, Seek

TICTACTOE = games.Settings(
    ruleset=games.Ruleset(width=3, height=3, k=3),
    clock=games.Clock(base_ms=300_000, increment_ms=3000),
    rated=True,
)


def fingerprint_of(certificate: bytes) -> str:
    bits = int.from_bytes(hashlib.sha256(certificate).digest(), "big")
    digits = "0123456789abcdefghjkmnpqrstvwxyz"
    return "".join(digits[(bits >> (251 - 5 * i)) & 31] for i in range(20))


def dial(address: SplitResult) -> socket.socket:
    host = address.hostname or "localhost"
    # The server pings every 10 seconds, so a longer silence means that it has gone.
    plain = socket.create_connection((host, address.port or 7878), timeout=25)
    plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if address.scheme != "tls":
        return plain
    context = ssl.create_default_context()
    if address.username:  # The fingerprint stands in for an authority's signature.
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    secure = context.wrap_socket(plain, server_hostname=host)
    certificate = secure.getpeercert(binary_form=True) or b""
    if address.username and fingerprint_of(certificate) != address.username.lower():
        sys.exit("the server's certificate does not have that fingerprint")
    return secure


class Connection:
    """Messages over TCP, each after its length as a varint."""

    def __init__(self, address: SplitResult) -> None:
        self.socket = dial(address)
        self.input = self.socket.makefile("rb")
        self.requests = 0

    def send(self, message: ClientMessage) -> None:
        self.requests += 1
        message.request_id = self.requests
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
                return message
        sys.exit("the server has closed the connection")


def token_for(name: str) -> str:
    """The first Hello ties a name to its token, so the token is kept."""
    path = Path(f"{name}.token")
    if not path.exists():
        path.touch(mode=0o600)
        path.write_text(secrets.token_hex(16))
    return path.read_text()


def ask_for_game(code: str) -> ClientMessage:
    seek_id = secrets.randbits(63) + 1
    if code:
        return ClientMessage(accept=Accept(seek_id=seek_id, code=code))
    return ClientMessage(seek=Seek(seek_id=seek_id, settings=TICTACTOE))


def choose(game: games.Game) -> games.Cell:
    rules = game.settings.ruleset
    taken = {(move.cell.row, move.cell.col) for move in game.moves}
    free = {(row, col) for row in range(rules.height) for col in range(rules.width)} - taken
    if rules.gravity:
        free = {(row, col) for row, col in free if (row + 1, col) not in free}
    row, col = random.choice(sorted(free))
    return games.Cell(row=row, col=col)


def play(link: Connection, code: str) -> None:
    game = games.Game()
    while True:
        message = link.receive()
        kind = message.WhichOneof("body")
        if kind == "ping":
            link.send(ClientMessage(pong=games.Pong(nonce=message.ping.nonce)))
        elif kind == "welcome" and not message.welcome.live_game_ids:
            link.send(ask_for_game(code))
        elif kind == "game":
            game = message.game
        elif kind == "moved":
            game.moves.append(message.moved.move)
            game.revision = message.moved.revision
        elif kind == "ended":
            print(game.id, games.Result.Name(message.ended.ending.result), flush=True)
            if not game.HasField("tournament"):
                return
            link.send(ask_for_game(code))
        elif kind == "tournament_changed":  # An entrant hears this when it is over.
            return
        elif kind == "error" and message.error.code != server.ERROR_CODE_GAME_OVER:
            sys.exit(message.error.reason)

        to_move = games.SIDE_B if len(game.moves) % 2 else games.SIDE_A
        if kind in ("game", "moved") and not message.moved.last and game.your_side == to_move:
            move = Move(game_id=game.id, revision=game.revision, cell=choose(game))
            link.send(ClientMessage(move=move))


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    where, name, key = [*sys.argv[1:], ""][:3]
    address = urlsplit(where if "://" in where else "//" + where)
    link = Connection(address)
    hello = Hello(protocol_version=1, name=name, token=token_for(name), bot=True,
                  registration_key=key)
    link.send(ClientMessage(hello=hello))
    play(link, code=address.path[1:])


if __name__ == "__main__":
    main()
