"""Opens the server's socket, and works out the addresses at which it can be reached."""

import errno
import ipaddress
import socket
import ssl
from contextlib import suppress
from pathlib import Path

import uvicorn
from msgspec import Struct

from cli.web.app import build
from cli.web.gate import fenced, host_in
from cli.web.site import Site
from ledger.errors import Refused


class Address(Struct, frozen=True):
    """Where a server listens. `url` is its address behind a proxy, or by a name."""

    host: str
    port: int
    tls: bool = False
    url: str | None = None

    @property
    def everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    @property
    def is_loopback(self) -> bool:
        with suppress(ValueError):
            return ipaddress.ip_address(self.host).is_loopback
        return self.host == "localhost"

    @property
    def address(self) -> str:
        """The address to give to other people."""
        return self.url or self._at(_own_address() if self.everywhere else self.host)

    @property
    def own_address(self) -> str:
        """The address for this machine's browser. A certificate holds only for the server's name."""
        return self.address if self.tls else self._at("127.0.0.1" if self.everywhere else self.host)

    @property
    def is_exposed(self) -> bool:
        """Whether tokens and hidden cards cross a network in the clear."""
        return (not self.is_loopback and not self.tls) or (self.url or "").startswith("http://")

    @property
    def names(self) -> set[str]:
        machine = () if self.is_loopback else (socket.gethostname(), f"{socket.gethostname()}.local")
        names = ("localhost", "127.0.0.1", "::1", self.host, host_in(self.address), *machine)
        return {name.lower() for name in names if name}

    def _at(self, host: str) -> str:
        return f"{'https' if self.tls else 'http'}://{f'[{host}]' if ':' in host else host}:{self.port}"


def _own_address() -> str:
    """This machine's address on its network. Connecting a UDP socket only looks up the route, and sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    with suppress(OSError):
        return socket.gethostbyname(socket.gethostname())
    return "127.0.0.1"


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refused(f"port {port} is in use, perhaps by another desk. Stop that, or give --port") from None
        raise Refused(f"cannot listen on {host}, port {port} ({error}). Check --host and --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(site: Site, place: Address, cert: Path | None = None, key: Path | None = None) -> uvicorn.Server:
    config = uvicorn.Config(
        fenced(build(site), site.hosts),
        interface="asgi3",
        lifespan="off",
        ws="none",
        # A request's path can hold a token.
        access_log=False,
        log_level="error",
        server_header=False,
        proxy_headers=place.url is not None,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=5,
        ssl_certfile=cert,
        ssl_keyfile=key,
    )
    try:
        config.load()
    except (ssl.SSLError, OSError) as error:
        raise Refused(f"{cert}: the certificate and its key cannot be used ({error}). Give both as PEM files") from None
    return uvicorn.Server(config)
