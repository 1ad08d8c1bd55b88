"""Where a ledger is: a path, or a URL that may hold a password and so is never printed as it was given."""

import re

URL_FORM = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE"


def is_url(location: str) -> bool:
    """Whether the location is a URL.

    A mistyped one and libpq's `password=...` count, so that neither becomes a file's name.
    """
    return bool(re.search(r"://|^\W*postgres(ql)?(\+\w+)?(:|//)|\bpassword\s*=|^[^/\\]{2,}:.*@", location, re.I))


def may_hold_password(word: str) -> bool:
    """Whether any argument of a command is a database URL with a password."""
    return bool(re.search(r"postgres(ql)?(\+\w+)?:/\S*(:.*@|password=)", word, re.I))
