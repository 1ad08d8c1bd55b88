"""Templates, addresses and QR codes."""

from collections.abc import Iterable
from urllib.parse import quote, urlencode

import segno

from cli.web.messages import on_page
from ledger.names import player_names, words
from projections.exports.page.markup import templates_in, without_controls
from projections.model import wording
from projections.model.duel_clock import duel_time
from projections.model.moments import clock
from projections.rules.rulebook import RULES


def url(*parts: object, **query: object) -> str:
    """An address from its parts, as in `url("matches", id, "note", event=3)`.

    Empty values are left out of the query.
    """
    given = urlencode({name: value for name, value in query.items() if value not in (None, "")}, errors="replace")
    return "/" + "/".join(quote(str(part), safe="", errors="replace") for part in parts) + (given and f"?{given}")


def qr_code(text: str) -> str:
    """A QR code as an image's address. It is black on white in any theme, as cameras need."""
    return segno.make(text, error="l", micro=False).svg_data_uri(scale=4, light="white")


def pairs(values: Iterable[str]) -> list[tuple[str, str]]:
    """Options whose words are their values."""
    return [(value, value) for value in values]


_TEMPLATES = templates_in("cli.web")
_TEMPLATES.globals.update(url=url, qr_code=qr_code, rules=RULES, pairs=pairs)
_TEMPLATES.filters.update(words=words, on_page=on_page, clock=clock, names=player_names, duel_time=duel_time)
_TEMPLATES.filters.update(sentence=wording.sentence, sentence_case=wording.sentence_case)


def render(template: str, /, **values: object) -> str:
    return without_controls(_TEMPLATES.get_template(template).render(values))
