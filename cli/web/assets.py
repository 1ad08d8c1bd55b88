"""The styles and scripts."""

from functools import cache
from importlib.resources import files

from litestar import Response

from cli.web.gate import ANYBODY
from cli.web.routes import page
from cli.web.visit import Reply, Visit
from ledger.errors import NotFound

_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@cache
def _assets() -> dict[str, bytes]:
    """Every asset by its name.

    All are read at once, so a requested name is never a path. The colours are the replay page's.
    """
    own = {file.name: file.read_bytes() for file in files("cli.web").joinpath("static").iterdir()}
    return own | {"base.css": files("projections.exports.page").joinpath("styles/base.css").read_bytes()}


@page("/static/{name:str}", ANYBODY)
def asset(visit: Visit) -> Reply:
    name = visit.path("name")
    if name not in _assets():
        raise NotFound("there is no such file")
    kind = _TYPES.get(name.rpartition(".")[2], "text/plain")
    return Response(_assets()[name], media_type=kind, headers={"cache-control": "max-age=600"})
