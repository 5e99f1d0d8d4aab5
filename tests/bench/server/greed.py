"""Greedy uses of what is not binary protobuf: JSON, HTTP, TLS handshakes and the operator's orders.

Each comes from 127.0.0.2, stops after `seconds`, and returns how many requests it got done.
"""

import contextlib
import json
import selectors
import socket
import ssl
import time
from pathlib import Path

CONNECTIONS = 256


def port_of(address: str) -> int:
    return int(address.rsplit(":", 1)[1])


def flood(port: int, request: bytes, seconds: float, reads: bool = True) -> int:
    """Each connection sends `request`, and is replaced once it has been answered."""
    done = 0
    end = time.monotonic() + seconds
    with selectors.DefaultSelector() as selector, contextlib.ExitStack() as unread:
        while time.monotonic() < end:
            for _ in range(CONNECTIONS - len(selector.get_map())):
                client = socket.create_connection(("127.0.0.1", port), 5, ("127.0.0.2", 0))
                client.sendall(request)
                selector.register(client, selectors.EVENT_READ)
            for key, _ in selector.select(0.01):
                assert isinstance(key.fileobj, socket.socket)
                selector.unregister(key.fileobj)
                with contextlib.suppress(ConnectionError):
                    done += key.fileobj.recv(12).startswith((b"HTTP/1.1 200", b"\x16"))
                if reads or done > 2000:
                    key.fileobj.close()
                else:
                    unread.enter_context(key.fileobj)
            time.sleep(0.002)
        for key in list(selector.get_map().values()):
            assert isinstance(key.fileobj, socket.socket)
            key.fileobj.close()
    return done


def get(path: str) -> bytes:
    return f"GET {path} HTTP/1.1\r\n\r\n".encode()


def text_frame(text: str) -> bytes:
    """Masked with zeros. It must be under 64 KiB."""
    size = len(text)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2, "big")
    return b"\x81" + length + bytes(4) + text.encode()


def json_flood(port: int, message: str, seconds: float, reads: bool = True) -> int:
    """Guests send `message` over and over on the WebSocket, and come back when they are closed."""
    opening = (b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
               b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
               b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n")
    hello, request = text_frame('{"hello":{"protocolVersion":1}}'), text_frame(message)
    # Nothing, until the handshake is answered.
    unsent: dict[socket.socket, bytes] = {}

    def turn_of(client: socket.socket) -> int:
        answers = b""
        with contextlib.suppress(BlockingIOError):
            if (reads or not unsent[client]) and not (answers := client.recv(1 << 18)):
                raise ConnectionError
        if answers.startswith(b"HTTP"):
            unsent[client] = hello
        if unsent[client]:
            with contextlib.suppress(BlockingIOError):
                unsent[client] = unsent[client][client.send(unsent[client]):] or request
        return answers.count(b'"requestId"') + answers.count(b'"goodbye"')

    done = 0
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for _ in range(CONNECTIONS - len(unsent)):
            client = socket.create_connection(("127.0.0.1", port), 5, ("127.0.0.2", 0))
            client.sendall(opening)
            client.setblocking(False)
            unsent[client] = b""
        for client in list(unsent):
            try:
                done += turn_of(client)
            except ConnectionError:
                client.close()
                del unsent[client]
        time.sleep(0.02)
    for client in unsent:
        client.close()
    return done


def json_uses(tournament: str) -> dict[str, str]:
    drill = '{"requestId":1,"analyse":{"drill":{"moves":%s}}}'
    return {
        "nested": drill % ("[" * 16_000 + ",".join("1" * 16_000) + "]" * 16_000),
        "long": drill % ("[" + ",".join(["{}"] * 21_000) + "]"),
        "listLiveGames": '{"requestId":1,"listLiveGames":{"page":{"size":500}}}',
        "exportGames": '{"requestId":1,"exportGames":{"page":{"size":500}}}',
        "getTournament": '{"requestId":1,"getTournament":{"tournamentId":"%s"}}' % tournament,
        "followTournament": '{"requestId":1,"followTournament":{"tournamentId":"%s"}}' % tournament,
    }


def client_hello() -> bytes:
    sent = ssl.MemoryBIO()
    with contextlib.suppress(ssl.SSLWantReadError):
        ssl.create_default_context().wrap_bio(ssl.MemoryBIO(), sent, False, "host").do_handshake()
    return sent.read()


def order(data: Path, verb: str, target: str = "") -> None:
    with socket.socket(socket.AF_UNIX) as admin:
        admin.connect(str(data / "admin.socket"))
        admin.sendall(json.dumps({"verb": verb, "target": target, "text": "x"}).encode())
        admin.shutdown(socket.SHUT_WR)
        while admin.recv(1 << 16):
            pass


def orders(data: Path, seconds: float) -> int:
    done = 0
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for verb, target in (("players", ""), ("games", ""), ("bans", ""), ("announce", ""),
                             ("ban", "2001:db8::/32"), ("delete", f"e{done // 6}")):
            order(data, verb, target)
            done += 1
    return done
