"""Cuts a text into sentences, and a sentence into words, with one spelling for each word that has had several."""

import re

from ledger.cardtext.grammar import Words

# A card name or part of one is a single word, which starts with this.
QUOTE = '"'
BULLET = "●"
# Over twice the longest printed text.
MOST_CHARACTERS, MOST_SENTENCES = 3_000, 40

# The subject that "then draws" leaves out, which the verb's ending alone would tell.
SAME_PLAYER = ("the", "same", "player")

_TYPOGRAPHY = {"“": '"', "”": '"', "\u2019": "'", "\u00d7": "x", "•": BULLET, "\r": "\n"}
_TYPOGRAPHIC = f"[{''.join(_TYPOGRAPHY)}]"
_SENTENCE_PART = r'"[^"\n]{0,100}"|\.\)(?=\s|$)|\.(?=\s|$)|\(|\)|\n|●'
_WORD = r"(?i)\"[^\"]{0,100}\"|'s\b|non-|\w+(?:-\w+)*|[^\s\w]"
_THOUSANDS = r"(?<=\d),(?=000)"
_RESPELLINGS = {
    "(s)": "",
    "-type": "",
    "-attribute": "",
    "s' ": "s's ",
    "s'.": "s's.",
    "life points": "lp",
    "side of the field": "field",
    "sides of the field": "field",
    "removed from play": "banished",
    "remove from play": "banish",
    "removed from the field": "leaves the field",
    "as a result of battle": "by battle",
    "as long as": "while",
    "and/or": "or",
    "his/her": "their",
    "card zone": "zone",
    "xyz material": "material",
    "can not": "cannot",
    "he/she": "it",
    "these monsters": "those monsters",
    "these cards": "those cards",
    **{
        f"then {verb}s": f"then {' '.join(SAME_PLAYER)} {verb}"
        for verb in ("draw", "discard", "shuffle", "take", "add")
    },
    "(es)": "",
    "(ies)": "",
    "(": " { ",
    ")": " } ",
}
_RESPELL = "(?i)" + "|".join(['"[^"]{0,100}"', *map(re.escape, _RESPELLINGS)])
# Number and person tell the grammar nothing.
_ENDING_IN_S = (
    "monster card effect spell trap token tuner material counter zone level rank type attribute name phase turn player "
    "battle attack gain lose become take inflict control destroy send leave increase decrease remain target mention "
    "rating point gy hand field activate summon declare resolve tribute draw discard banish shuffle return reveal "
    "add pay place set negate include deck list use show select excavate attach equip change position owner give "
    "own equal exceed pick choose flip a-counter"
)
_STEMS = {f"{word}s": word for word in _ENDING_IN_S.split()} | {
    **{"graveyard": "gy", "graveyards": "gy", "an": "a", "are": "is", "were": "was", "has": "have", "does": "do"},
    **{"they": "it", "those": "that", "these": "this", "magic": "spell", "banishes": "banish"},
}
GERUNDS = {"paying": "pay", "targeting": "target", "tributing": "tribute", "sending": "send", "placing": "place"}
GERUNDS |= {"discarding": "discard", "banishing": "banish", "selecting": "target", "removing": "remove"}
GERUNDS |= {"revealing": "reveal", "declaring": "declare", "detaching": "detach", "returning": "return"}


def sentences_of(text: str) -> list[str]:
    """A full stop inside a name or inside brackets ends nothing. A bullet starts a sentence."""
    text, cuts, depth = re.sub(_TYPOGRAPHIC, lambda found: _TYPOGRAPHY[found[0]], text), [0], 0
    for found in re.finditer(_SENTENCE_PART, text):
        part = found[0]
        depth = 0 if part in ("\n", BULLET) else max(0, depth + (part == "(") - (part in (")", ".)")))
        if part == BULLET:
            cuts.append(found.start())
        elif part in (".", ".)", "\n") and not depth:
            cuts.append(found.end())
    pieces = (text[start:end].strip() for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True))
    return [piece for piece in pieces if piece]


def words_of(sentence: str) -> Words:
    """Round brackets become curly ones, as the grammar's patterns use the round ones themselves."""
    text = re.sub(_THOUSANDS, "", sentence)
    text = re.sub(_RESPELL, lambda found: _RESPELLINGS.get(found[0].lower(), found[0]), text)
    words = (word.removesuffix(QUOTE) or word if word[0] == QUOTE else word.lower() for word in re.findall(_WORD, text))
    return tuple(_STEMS.get(word, word) for word in words if word not in (".", BULLET))


def spelt(words: Words) -> str:
    return " ".join(word + QUOTE if word.startswith(QUOTE) else word for word in words)
