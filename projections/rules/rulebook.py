"""Every rule that a verdict or a finding can cite, in our own words."""

from msgspec import Struct


class Rule(Struct, frozen=True):
    id: str
    # "zx", "ygo", or "both" for the rules of the record and of policy.
    game: str
    title: str
    text: str
    source: str


RULES: dict[str, Rule] = {}
