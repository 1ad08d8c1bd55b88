"""`cards update` and `cards add ADDRESS`, against servers of our own on loopback."""

import gzip
import json
import ssl
import threading
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import unquote

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from ledger import limits
from tests.cli_runner import run, run_json
from tests.ledger.cards.lists import INVENTED, monster

CARDS = (200, {}, INVENTED.read_bytes())


def certificate():
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Cards")
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    Path("server.pem").write_bytes(signed.public_bytes(pem) + secret)
    return "server.pem"


@pytest.fixture
def serve(monkeypatch):
    """Starts a server that gives these answers in turn. It returns its address, and the paths that it is asked for."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def start(*answers, https=False):
        asked = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                status, headers, body = answers[min(len(asked), len(answers) - 1)]
                asked.append(unquote(self.path))
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        server = stack.enter_context(HTTPServer(("127.0.0.1", 0), Handler))
        if https:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate())
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(server.shutdown)
        return f"http{'s' * https}://127.0.0.1:{server.server_port}", asked

    with ExitStack() as stack:
        yield start


def listing(*cards):
    return 200, {}, json.dumps(cards).encode()


def test_a_certificate_that_is_not_trusted_is_named_as_the_cause(serve, monkeypatch):
    address, asked = serve(CARDS, https=True)
    said = run("cards", "add", address, status=2).stderr
    assert "certificate is not trusted (self" in said and "later" not in said
    assert not asked
    monkeypatch.setenv("SSL_CERT_FILE", "server.pem")
    assert "Added 8 cards" in run("cards", "add", address).stdout


@pytest.mark.parametrize("busy", [(429, {"Retry-After": "0"}, b""), (503, {}, b"")])
def test_a_busy_server_is_asked_again(serve, busy):
    assert "Added 8 cards" in run("cards", "add", serve(busy, CARDS)[0]).stdout


@pytest.mark.parametrize(("wait", "tries"), [("0", 4), ("3600", 1)])
def test_a_server_that_stays_busy_is_given_up(serve, wait, tries):
    address, asked = serve((429, {"Retry-After": wait}, b""))
    assert "429 Too Many Requests. Try again later" in run("cards", "add", address, status=2).stderr
    assert len(asked) == tries


def test_an_address_that_is_not_ascii(serve):
    address, asked = serve(CARDS)
    run("cards", "add", f"{address}/カード 一覧.json")
    assert asked == ["/カード 一覧.json"]


def test_a_redirect_is_followed_unless_it_leaves_https(serve, monkeypatch):
    plain, asked = serve(CARDS)
    address, _ = serve((302, {"Location": plain}, b""), (302, {"Location": "/new"}, b""), CARDS, https=True)
    monkeypatch.setenv("SSL_CERT_FILE", "server.pem")
    assert "not encrypted" in run("cards", "add", address, status=2).stderr
    assert not asked
    assert "Added 8 cards" in run("cards", "add", address).stdout


@pytest.mark.parametrize("address", ["http://127.0.0.1:port/cards.json", "http://[::1/cards.json", "https:///cards"])
def test_a_mistyped_address(address):
    assert "Check the address" in run("cards", "add", address, status=2).stderr


def test_the_limit_counts_what_a_download_unpacks_to(serve, monkeypatch):
    monkeypatch.setattr(limits, "CARD_LIST_BYTES", limits.MEGABYTE)
    address, _ = serve((200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 2 * limits.MEGABYTE)))
    assert "1 MB" in run("cards", "add", address, status=2).stderr


def test_an_odd_card_is_named_and_the_others_load(serve):
    address, _ = serve(listing(monster(5, "Ox"), monster(6, "Yak", level="many"), None, monster(7, "Elk")))
    added = run("cards", "add", address)
    assert "Added 2 cards" in added.stdout
    assert "left out card 2, Yak" in added.stderr and "left out card 3" in added.stderr
    assert run_json("cards", "show", "Elk")[0]["card"]["code"] == 7
    assert len(run_json("cards", "add", address)[0]["left_out"]) == 2


def test_a_list_that_is_mostly_odd_does_not_replace_a_sound_one(serve):
    address, _ = serve(CARDS, listing(monster(5, "Ox"), {"name": 6}, {"name": 7}))
    run("cards", "add", address)
    assert "most of it is no card" in run("cards", "add", address, status=2).stderr
    assert run_json("cards", "list")[0]["cards"] == 8
