"""Fills a template, and seals its styles and scripts into the one file."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from ledger.system.code_pages import escaped
from ledger.version import VERSION
from projections.model import wording

PACKAGE = "projections.exports.page"
# Controls, the marks that reverse text, and lone surrogates: a name must not disturb the words around it.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@cache
def templates_in(package: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(package), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.auto_reload = False
    environment.globals.update(wording=wording, version=VERSION)
    return environment


@cache
def _asset(path: str) -> str:
    """A script or a style in ASCII. The policy names it by its hash, so it cannot be escaped later."""
    text = files(PACKAGE).joinpath(path).read_text(encoding="utf-8")
    return escaped(text) if path.endswith(".js") else re.sub("[^\0-\x7f]", lambda c: f"\\{ord(c[0]):06x} ", text)


def page_in_ascii(page: str) -> str:
    """The same page, in a form that no shell's > can garble."""
    page = re.sub(r"(?s)<script\b.*?</script>", lambda script: escaped(script[0]), page)
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def script_data(value: object) -> str:
    """JSON that cannot end the element that it stands in."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def render(template: str, styles: Sequence[str], scripts: Sequence[str], **values: object) -> str:
    """Renders a page. Its policy allows only this script and style, and only a web app's own forms."""
    style = "\n".join(_asset(f"styles/{name}.css") for name in styles)
    script = "\n".join(_asset(f"scripts/{name}.js") for name in scripts)
    forms = "self" if values.get("actions") else "none"
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        f"img-src data:; base-uri 'none'; form-action '{forms}'"
    )
    page = templates_in(PACKAGE).get_template(template).render(style=style, script=script, policy=policy, **values)
    return without_controls(page)


def without_controls(page: str) -> str:
    return _CONTROLS.sub("\ufffd", page)
