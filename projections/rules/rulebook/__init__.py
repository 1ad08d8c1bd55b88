"""Every rule that a verdict or a finding can cite, in our own words."""

from msgspec import Struct

from projections.rules.rulebook import record, ygo, zx


class Rule(Struct, frozen=True):
    id: str
    # "zx", "ygo", or "both" for the rules of the record and of policy.
    game: str
    title: str
    text: str
    source: str


RULES = {
    rule: Rule(rule, game, title, text, source)
    for game, texts in (("zx", zx.TEXTS), ("ygo", ygo.TEXTS), ("both", record.TEXTS))
    for rule, (title, source, text) in texts.items()
}

# As Yugipedia's page lists them.
DESTROY_IN: tuple[tuple[str, str], ...] = (
    ("French", "détruire"),
    ("German", "zerstören"),
    ("Italian", "distruggere"),
    ("Portuguese", "destruir"),
    ("Spanish", "destruir"),
    ("Japanese", "破壊 (はかい, hakai)"),
    ("Korean", "파괴 (pagoe)"),
    ("Chinese", "破壞 (pòhuài)"),
)
