"""Invented cards, and small boards on which to play them. The card under test is called Subject."""

import json

from ledger.events import Match
from projections.hearing.audit import audit
from projections.intake.card_sources import CardSources
from projections.intake.logs import referee_log
from tests.ledger.cards import lists


def monster(name, text="", line=None, **figures):
    more = {"monster_type_line": line} if line else {}
    return lists.monster(0, name, text, **more, **figures)


def spell(name, text, kind="Normal", card_type="Spell"):
    return {"name": {"en": name}, "text": {"en": text}, "card_type": card_type, "property": kind}


CAST = (
    monster("Ogre", line="Fiend / Normal", atk=2000, attribute="DARK", level=6),
    monster("Imp", line="Fiend / Normal", atk=500, attribute="DARK", level=2),
    monster("Reed Scout", line="Warrior / Normal", atk=1200, attribute="WIND"),
    monster("Reed Captain", line="Warrior / Normal", atk=1600, attribute="WIND"),
    spell("Flood", "Destroy all monsters on the field."),
    spell("Dart", "Target 1 card on the field; destroy it."),
    spell("Bargain", "Target 1 monster on the field; destroy it, then your opponent gains 700 LP."),
    spell("Rift", "Any monster sent to the GY is banished instead.", "Continuous"),
)


def play(folder, cards, lines):
    """`lines` have "; " between them. The first that declares no card begins A's turn."""
    listed = [card | {"password": 1000 + number} for number, card in enumerate((*CAST, *cards))]
    (path := folder / "cast.json").write_text(json.dumps(listed), "utf-8")
    lines = lines.split("; ")
    first = next(at for at, line in enumerate(lines) if " has " not in line and not line.startswith(" "))
    log = "\n".join(("rules ygo", "players A, B", *lines[:first], "turn A", *lines[first:]))
    return Match("test", referee_log(log.encode(), "test.match", library=CardSources([path]))[1])


def outcome(match):
    """Such as "Subject banished; 8000 7000", with any errors, or the unread sentences."""
    result = audit(match)
    if result.unread:
        assert not result.errors
        return "unread"
    fates = [each.card.name + ("" if each.to == "graveyard" else f" {each.to}") for each in result.destructions]
    life = "{} {}".format(*result.games[0].life)
    return "; ".join((*sorted(fates), life, *(error.kind for error in result.errors)))


# Subject is a Level 4 EARTH Beast with 1000 ATK and DEF.
ATTACKED = "B has Subject; A has Ogre; attack Ogre Subject"
FLOODED = "B has Subject; A has Flood in hand; effect Flood"
DARTED = "B has Subject; A has Dart in hand; effect Dart on Subject"
WINS = "A has Subject; B has Imp; attack Subject Imp"
LOSES, UNHURT = "Subject; 8000 7000", "8000 8000"

# Its text, a board, and what comes of it.
CONTINUOUS = (
    ("This card is not destroyed as a result of battle.", ATTACKED, "8000 7000"),
    ("Cannot be destroyed by battle with a LIGHT or DARK monster.", ATTACKED, "8000 7000"),
    ("Cannot be destroyed by battle, except with a Level 5 or higher monster.", ATTACKED, LOSES),
    (
        "Cannot be destroyed by battle with a WIND monster, also you take no battle damage from that battle.",
        ATTACKED,
        LOSES,
    ),
    ("Beast monsters you control cannot be destroyed by your opponent's Spell effects.", FLOODED, UNHURT),
    ("Cannot be destroyed by Trap effects.", FLOODED, "Subject; 8000 8000"),
    ("Cannot be destroyed by card effects that do not target it.", DARTED, "Subject; 8000 8000"),
    ("Unaffected by Spell effects, unless they target this card.", FLOODED, UNHURT),
    (
        "The first time this card would be destroyed each turn, it is not destroyed.",
        "B has Subject; A has Flood in hand as one; A has Flood in hand as two; effect one; effect two",
        "Subject; 8000 8000",
    ),
    (
        "Gains 700 ATK for each Fiend monster on the field and in the GYs.",
        f"B has Imp in graveyard; {ATTACKED}",
        "Ogre; 7600 8000",
    ),
    (
        'Gains 400 ATK for each "Reed" monster you control with a different name.',
        f"B has Reed Scout; B has Reed Scout; {ATTACKED}",
        "Subject; 8000 7400",
    ),
    ("This card's ATK becomes the combined Levels of all monsters on the field x 250.", ATTACKED, "Ogre; 7500 8000"),
    (
        "Increase the ATK of all EARTH monsters by 600 and decrease the ATK of all DARK monsters by 100 points.",
        ATTACKED,
        "Subject; 8000 7700",
    ),
    ("Fiend monsters and WIND monsters your opponent controls lose 300 ATK.", ATTACKED, "Subject; 8000 7300"),
    (
        "If this card is attacked by a Fiend monster, it gains 1100 ATK during the Damage Step only.",
        ATTACKED,
        "Ogre; 7900 8000",
    ),
    ("If this card attacks, it gains 1100 ATK during damage calculation only.", ATTACKED, LOSES),
    (
        "While you have no cards in your hand, this card gains 300 ATK, also it cannot attack.",
        ATTACKED,
        "Subject; 8000 7300",
    ),
    ("While all monsters you control are Beast monsters, this card gains 300 ATK.", f"B has Imp; {ATTACKED}", LOSES),
    (
        "Gains these effects, based on the number of Fiend monsters on the field."
        "\n● 1+: Gains 200 ATK.\n● 2+: Gains 5000 ATK.",
        ATTACKED,
        "Subject; 8000 7200",
    ),
    (
        "Gains these effects, based on the Attributes of monsters on the field."
        "\n● DARK: Gains 200 ATK.\n● WIND: Gains 5000 ATK.",
        ATTACKED,
        "Subject; 8000 7200",
    ),
    (
        "If this card attacks directly, it gains 500 ATK during the Damage Step only.",
        f"{WINS}; attack Subject B",
        "Imp; 8000 6000",
    ),
    (
        "Gains 100 ATK for each Moss Counter on it.",
        ATTACKED.replace("attack", "counters Subject 1; attack"),
        "Subject; 8000 7100",
    ),
    ("This Link Summoned card is unaffected by Spell effects.", FLOODED, "Subject; 8000 8000"),
    ("This Link Summoned card is unaffected by Spell effects.", FLOODED.replace(";", " summoned=link;", 1), UNHURT),
    ("Fiend monsters lose 300 ATK, also other monsters gain 100 ATK.", ATTACKED, "unread"),
    (
        '(This card is always treated as a "Reed" card.)\nAll "Reed" monsters gain 100 ATK.',
        ATTACKED,
        "Subject; 8000 7100",
    ),
    (
        "Once per turn: Draw 1 card. If this card is attacked, you take no damage from that battle.",
        ATTACKED,
        "Subject; 8000 8000",
    ),
    ("When this card is attacked, it gains ATK equal to its age during damage calculation.", ATTACKED, "unread"),
    ("Any battle damage you take from battles involving this card is halved.", ATTACKED, "Subject; 8000 7500"),
    ("Your opponent takes any battle damage you would have taken.", ATTACKED, "Subject; 7000 8000"),
    (
        "If this card battles a monster, any battle damage it inflicts to your opponent is doubled.",
        WINS,
        "Imp; 8000 7000",
    ),
    (
        "If your Beast monster attacks a Defense Position monster, inflict piercing battle damage.",
        "A has Subject atk=1300; B has Imp in defense; attack Subject Imp",
        "Imp; 8000 7700",
    ),
    ("Banish any monster destroyed by battle with this card.", WINS, "Imp banished; 8000 7500"),
    ("If this card would be destroyed, you can pay 300 LP instead.", f"{FLOODED}; choose to save Subject", "8000 7700"),
    ("If this card would be destroyed, you can pay 300 LP instead.", FLOODED, "Subject; 8000 8000"),
    (
        "If you control a Fiend monster, destroy this card.",
        "A has Subject; A has Imp in hand; summon Imp",
        "Subject; 8000 8000",
    ),
    ("Once per turn: You can draw 1 card. Gains 500 ATK.", ATTACKED, "Subject; 8000 7500"),
    (
        "Once per turn: You can target 1 monster; it gains 500 ATK. It cannot be destroyed by battle this turn.",
        ATTACKED,
        LOSES,
    ),
)

WRONG = "wrong-trigger"
TRIGGERS = (
    ("When this card is destroyed by battle and sent to the GY: You can draw 1 card.", ATTACKED, LOSES),
    (
        "When this card is destroyed by battle and sent to the Graveyard, draw 1 card.",
        f"A has Rift; {ATTACKED}",
        f"Subject banished; 8000 7000; {WRONG}",
    ),
    ("If this card is destroyed: You can draw 1 card.", f"A has Rift; {ATTACKED}", "Subject banished; 8000 7000"),
    ("If this card is destroyed: You can draw 1 card.", "A has Subject; tribute Subject", f"{UNHURT}; {WRONG}"),
    ("If this card is sent from the field to the GY: Draw 1 card.", "A has Subject; tribute Subject", UNHURT),
    ("If this card is destroyed by card effect: Draw 1 card.", ATTACKED, f"{LOSES}; {WRONG}"),
    ("If this card you control is destroyed by an opponent's card: Draw 1 card.", ATTACKED, LOSES),
    (
        "If this card you control is destroyed by an opponent's card: Draw 1 card.",
        FLOODED.replace("B has", "A has"),
        f"Subject; {UNHURT}; {WRONG}",
    ),
    (
        "When this card is destroyed: You can draw 1 card.",
        DARTED.replace("Dart", "Bargain"),
        f"Subject; 8000 8700; {WRONG}",
    ),
    ("If this card is destroyed: You can draw 1 card.", DARTED.replace("Dart", "Bargain"), "Subject; 8000 8700"),
    ("When this card destroys an opponent's monster by battle: You can draw 1 card.", WINS, "Imp; 8000 7500"),
    (
        "When this card destroys a monster by battle: Draw 1 card.",
        "A has Subject; B has Imp atk=1000; attack Subject Imp",
        f"Imp; Subject; {UNHURT}; {WRONG}",
    ),
    (
        "If a Fiend monster you control is destroyed (except during the Damage Step): Draw 1 card.",
        "B has Subject; B has Imp; A has Ogre; attack Ogre Imp",
        f"Imp; 8000 6500; {WRONG}",
    ),
    ("If this Fusion Summoned card is destroyed by battle: Draw 1 card.", ATTACKED, f"{LOSES}; {WRONG}"),
    (
        "If this Fusion Summoned card is destroyed by battle: Draw 1 card.",
        ATTACKED.replace("Subject;", "Subject summoned=fusion;"),
        LOSES,
    ),
    ("If this Fusion Summoned card is destroyed by battle: Draw 1 card.", FLOODED, f"Subject; {UNHURT}; {WRONG}"),
    ("If this card is sent to the GY by a card effect: Draw 1 card.", "A has Subject; send Subject", "unread"),
    (
        "When your opponent declares an attack: Draw 1 card.",
        "B has Subject; A has Ogre; B has Imp; attack Ogre Imp",
        f"Imp; 8000 6500; {WRONG}",
    ),
)
