"""Tokens, as the cards that make them describe them. Most lists have none of their own."""

import re

from ledger.cards.in_play import OF_ITS_FATE, effects_of, with_tags
from ledger.events import Printing
from ledger.events import effects as fx

_NAMED = re.compile(r'["“]([^"“”]{1,100} Token)(?:s|\(s\))?["”](?:[^"“(.]{0,20}(\([^()]{0,100}ATK[^()]{0,30}\)))?')
# The rest of the sentence that makes it, and the next one if that is about it too.
_RIDER = re.compile(r"[^.]*\.(?: (?:It|They|Each time 1|(?:When )?[Tt]h(?:is|ese|e) [^.]{0,40}Token)[^.]*\.)?")


def token_names(card: Printing) -> list[str]:
    """Those that its text gives figures for come first."""
    found = sorted(_NAMED.finditer(_whole_text(card)), key=lambda each: not each[2])
    return list(dict.fromkeys(each[1] for each in found))


def token_of(maker: Printing, name: str) -> Printing | None:
    """None if that card gives no figures for it."""
    text = _whole_text(maker)
    found = next((each for each in _NAMED.finditer(text) if each[1] == name and each[2]), None)
    if not found:
        return None
    # It is read apart from its sentence, whose other words may not be understood.
    alone = Printing(maker.name, kind="spell", text=f'Special Summon 1 "{name}" {found[2]} to your field.')
    made = next(fx.find(fx.MakeToken, effects_of(alone)), None)
    if not made:
        return None
    level, atk, defense = (
        n if type(n) is int else None for n in (made.stats.level, made.stats.atk, made.stats.defense)
    )
    rider = _RIDER.match(text, found.end())
    # Its maker's words are its text if they speak of its fate, or may tell what a "?" stands for.
    is_quoted = rider and (OF_ITS_FATE.search(rider[0]) or None in (atk, defense))
    said = text[found.start() : rider.end()] if rider and is_quoted else ""
    token = Printing(name, kind="token", atk=atk, defense=defense, level=level, text=said)
    return with_tags(token, ("Token", *(tag.title() for tag in made.stats.tags), "Normal"))


def blank_token(name: str) -> Printing:
    """One that takes all its figures from another card."""
    return Printing(name, kind="token", types=("Token", "Normal"))


def _whole_text(card: Printing) -> str:
    return f"{card.pendulum_text}\n{card.text}"
