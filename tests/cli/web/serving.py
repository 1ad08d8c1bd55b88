"""A real server on loopback, and people who use it."""

import html
import re
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager

import httpx

from cli.web.server import Address, listen, server_for
from cli.web.site import Site
from ledger import Ledger
from projections.desk.desk import Desk
from projections.desk.people.invitations import people_of
from tests.cli_runner import EXAMPLES, run


class Browser(httpx.Client):
    """Keeps cookies, follows redirects and sends forms as a browser does."""

    def __init__(self, address, **options):
        super().__init__(
            base_url=address, follow_redirects=True, trust_env=False, timeout=60, **{"verify": False} | options
        )

    def hidden(self, path):
        """The hidden fields of the page's first form."""
        page = self.get(path)
        assert page.status_code == 200, page.text
        fields = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text)
        return {name: html.unescape(value) for name, value in reversed(fields)}

    def fill(self, path, to=None, files=None, **typed):
        return self.post(to or path, data=self.hidden(path) | typed, files=files)


def text_of(answer):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", answer.text)).split())


class Served:
    def __init__(self, db, address, stack):
        self.db, self.address, self._stack = db, address, stack

    def run(self, *arguments, **options):
        return run("--db", self.db, *arguments, **options)

    def token(self, name, role, *more):
        return self.run("invite", name, "--role", role, *more).stdout.strip().rpartition("/join/")[2]

    def nobody(self, **options):
        return self._stack.enter_context(Browser(self.address, **options))

    def program(self, name, role):
        return self.nobody(headers={"Authorization": f"Bearer {self.token(name, role)}"})

    def browser(self, name, role):
        browser = self.nobody()
        assert browser.fill(f"/join/{self.token(name, role)}").status_code == 200
        return browser


@contextmanager
def serving(db, url=None, port=0):
    """In a thread of this process, which is quick."""
    with ExitStack() as stack:
        desk = Desk(stack.enter_context(Ledger(db, write=True)))
        people, listener = stack.enter_context(people_of(desk)), stack.enter_context(listen("127.0.0.1", port))
        place = Address("127.0.0.1", listener.getsockname()[1], url=url)
        people.open_up(place.address)
        server = server_for(site := Site(desk, people, place.address, place.names), place)
        stack.callback(site.importer.close)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        yield Served(db, place.own_address, stack)


@contextmanager
def command_serving(db, *options, env=None):
    """`matchledger serve` itself, as `.process`. It has printed `.said`."""
    start = f"import sys; sys.path.insert(0, {str(EXAMPLES.parent)!r}); from cli.main import main; main()"
    command = [sys.executable, "-c", start, "--db", str(db), "serve", "--port", "0", *map(str, options)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, env=env, encoding="utf-8", **pipes) as process, ExitStack() as stack:
        stack.callback(process.kill)
        said = ""
        while "Ctrl-C" not in said:
            said += (line := process.stdout.readline())
            assert line, said
        served = Served(db, re.search(r" at (\S+)", said)[1], stack)
        served.process, served.said = process, said
        yield served
