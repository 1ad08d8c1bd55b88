"""The signs that a card destroys, when it does so, and that it protects from destruction."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from ledger.cards.signs.reach import Reach, read_reach
from ledger.cards.signs.sentences import FIGHTS, Sentence, meant, subject
from ledger.cards.signs.sign import Condition, Sign, When

# The first that fits, in lower case.
_WHEN: dict[When, str] = {
    "it-leaves": r"(?:when|if) this (?:face-up )?card (?:(?:leaves|is removed from) the field|is destroyed, destroy)",
    "chosen-destroyed": r"(?:when|if) (?:it|th(?:at|e) [\w ]{1,20}) is destroyed,",
    "chosen-leaves": r"(?:when|if) (?!this card)[^,]{1,50} (?:leaves?|(?:is|are) removed from) the field,",
    "drawn": r"(?:cards|monsters) (?:they|your opponent) draws?|cards? drawn",
    "end-phase": r"(?:during|at|in) [\w' ]{1,35}end phase|at the end of [\w' ]{1,25}turn",
    "standby-phase": r"(?:during|at|in) [\w' ]{1,35}standby phase",
    "battle-phase": r"at the end of [\w' ]{1,20}battle phase",
    "battle": r"after damage calculation|(?:end|start) of \w+ damage step|declares an? (?:direct )?attack",
    "negating": r"\bnegate\b",
    "targeted": r"that targets this|(?:it|this card) is targeted",
    "summoned": r"this card is [\w ]{0,20}summoned",
}


def when_of(text: str) -> When | None:
    return next((when for when, words in _WHEN.items() if re.search(words, text.lower())), None)


def destruction(sentence: Sentence) -> Iterator[Sign]:
    text = sentence.text
    active = r"\b[Dd]estroy\b|(?<=opponent )destroys(?= \d| all)|(?<=by )destroying"
    passive = (
        r"\b(?:is|are|will be) (?:also |then )?destroyed(?= (?:during|at|after|instead|immediately)|[.,]? *$|, also)"
    )
    for verb in re.finditer(f"({active})|{passive}", text):
        before, after = text[: verb.start()], text[verb.end() :]
        if re.search(r"\b(?:would|cannot|not|that|that can) $", before) or (not verb[1] and ":" in after):
            continue
        reaches = [meant(after, before, sentence) if verb[1] else subject(sentence, verb.start())]
        if verb[1] and (more := re.match(r"( [^,;]{1,30}?) and (?=this card|all |that |\d)", after)):
            reaches.append(meant(after[more.end() :], before, sentence))
        instead = "instead" in after and "would be destroyed" in before
        # An activated effect's opening says when it starts, and not when it destroys.
        when = when_of(re.split("[:;]", text)[-1]) if not instead else None
        for reach in reaches:
            sign = sentence.sign("destroys-instead" if instead else "destroys", reach, when)
            own = reach.whom == "itself" and not (sign.activated or when)
            yield replace(sign, conditions=_conditions(sentence)) if own else sign


def _conditions(sentence: Sentence) -> tuple[Condition, ...]:
    """Those under which a card destroys itself. If one of them is not understood, none is given."""
    text = re.sub(r"[Dd]estroy (?:this card|it)|this card is destroyed|\.", "", sentence.text)
    found = [_condition(part.strip(" ,"), sentence.names) for part in re.split(r",? or (?=if)", text)]
    return tuple(filter(None, found)) if all(found) else ()


def _condition(text: str, names: list[str]) -> Condition | None:
    if found := re.fullmatch(r"if this card is in (?:face-up )?(Attack|Defense) Position", text, re.I):
        return Condition(Reach("itself", stance=found[1].lower()))
    if found := re.fullmatch(
        r"if (you|your opponent) ha\w+ (\d{1,2}) or (more|less|fewer) cards in \w+ hand", text, re.I
    ):
        hand, count = Reach(side="own" if found[1] == "you" else "opponent", places=("hand",)), int(found[2])
        return Condition(hand, count) if found[3] == "more" else Condition(hand, 0, count)
    if found := re.fullmatch(r"if you control an? (face-up )?monster that is not an? (.*)", text, re.I):
        return Condition(replace(read_reach(found[2], names), stance="face-up" if found[1] else None), unlike=True)
    if found := re.fullmatch(r"if you control an? ([^,]*)", text, re.I):
        return Condition(replace(read_reach(found[1], names), side="own"))
    if found := re.fullmatch(r"(?:if you do not|unless you|if you(?= \w+ no )) (?:control|have) ([^,]*)", text, re.I):
        cards = replace(read_reach(found[1], names), side="own")
        if "Pendulum Zone" in text:
            cards = replace(cards, other=True, kinds=("spell",), traits=(("Pendulum",),))
        return Condition(cards, 0, 0)
    if found := re.fullmatch(
        r"if (?:there (?:is|are) )?no ([^,]*)|if ([^,]*) is not (?:face-up )?on the field", text, re.I
    ):
        cards = read_reach(found[1] or found[2], names)
        # A name by itself is another card's, even if this card's name holds it.
        return Condition(replace(cards, stance="face-up", other=cards.other or not cards.kinds), 0, 0)
    return None


def protection(sentence: Sentence) -> Iterator[Sign]:
    text = sentence.text
    verb = re.search(
        r"\b(?:[Cc]annot be|would be|(?:is|are) not|[Nn]either (?:\w+ )?can be|or(?: be)?) destroyed", text
    )
    if not verb or (verb[0].startswith("would") and not re.search("instead|not destroyed", text)):
        return
    cause = text[verb.end() :].partition(", you can")[0]
    by_battle, by_effect = bool(re.search("battle", cause)), bool(re.search("effect", cause))
    reach = subject(sentence, verb.start())
    reaches = [reach]
    if "either" in verb[0]:
        reaches = [Reach("itself"), Reach("foe")] if re.search(FIGHTS, text) else [Reach()]
    for reach in reaches:
        if by_battle or not by_effect:
            yield sentence.sign("protects", reach)
        if by_effect or not by_battle:
            yield sentence.sign("protects-from-effects", reach)
