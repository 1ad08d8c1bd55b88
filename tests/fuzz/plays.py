"""Logs by name: any card is played at any moment, paying, targeting and choosing any others.

The cards are invented ones, and those of the library in MATCHLEDGER_HOME if there is one.
"""

import json
import random
import tempfile
from functools import cache
from pathlib import Path

from ledger.errors import LedgerError
from ledger.events import Match
from projections.intake.card_sources import CardSources
from projections.intake.logs import referee_log
from tests.cli_runner import EXAMPLES
from tests.fuzz.target import Target, look_at
from tests.ledger.cardtext.boards import CAST, CONTINUOUS, TRIGGERS, monster, spell

ACTIVATED = (
    "Discard 1 card, then target up to 2 cards on the field; destroy them, then draw 1 card.",
    "Tribute 1 monster; Special Summon 1 monster from your hand or GY, but destroy it during the End Phase.",
    "Target 1 monster in either GY; Special Summon it, and if you do, equip it with this card.",
    "Pay half your LP; destroy 1 monster on the field, then you can banish 1 card from either GY.",
    "Activate 1 of these effects;\n● Target 1 Spell/Trap on the field; destroy it.\n● Gain 500 LP.",
    "When a card or effect is activated: Negate the activation, and if you do, destroy that card.",
    "When a monster would be Summoned: Pay 1000 LP; negate the Summon, and if you do, destroy that monster.",
    "When an opponent's monster declares an attack: Negate the attack, then end the Battle Phase.",
    'Special Summon 2 "Reed Tokens" (Plant/WIND/Level 1/ATK 0/DEF 0) in Defense Position.',
    "Target 1 monster your opponent controls; take control of it until the End Phase.",
    "Target 1 face-up monster on the field; change it to face-down Defense Position.",
    "Target 1 face-up monster on the field; negate its effects, also its ATK is halved until the end of this turn.",
    "Add 1 monster from your Deck to your hand, then send 1 card from your hand to the GY.",
    "Target 1 monster on the field; banish it until the End Phase, and if you do, take damage equal to its ATK.",
    "Target 1 Xyz Monster you control and 1 monster in your GY; attach that second target to the first as material.",
    "Fusion Summon 1 Fusion Monster from your Extra Deck, using monsters from your hand or field as material.",
    "Target 1 Spell/Trap in your GY; Set it. Place 2 Spell Counters on 1 face-up card on the field.",
    "Toss a coin and call it. If you call it right, return all monsters on the field to the hand.",
)
KINDS = (("Normal", "Spell"), ("Quick-Play", "Spell"), ("Normal", "Trap"), ("Continuous", "Trap"), ("Counter", "Trap"))
LINES = ("Beast / Effect", "Fiend / Xyz / Effect", "Warrior / Fusion / Effect")
MONSTER_PLACES = ("", "", "", "in defense", "set", "in hand", "in hand", "in graveyard", "in banished", "in deck")
OTHER_PLACES = ("set", "set", "set", "in hand", "in hand", "in hand", "", "in graveyard", "in deck")
WAYS = ("normal", "flip", "special", "ritual", "fusion", "synchro", "xyz", "pendulum", "link")
MOMENTS = ("declaration", "start", "before-calculation", "during-calculation", "after-calculation", "end")


def invented():
    cards = [*CAST, *(monster(f"Idler {n}", text) for n, (text, *_) in enumerate((*CONTINUOUS, *TRIGGERS)[::5]))]
    for n, text in enumerate(ACTIVATED):
        cards += [spell(f"Charm {n} {kind}", text, *KINDS[(n + kind) % len(KINDS)]) for kind in (0, 2)]
        quick = text if text.startswith("When") else f"Once per turn (Quick Effect): {text}"
        cards.append(monster(f"Adept {n}", quick, LINES[n % len(LINES)]))
    return [card | {"password": 1000 + number} for number, card in enumerate(cards)]


@cache
def library():
    """The sources, and their cards."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "invented.json")).write_text(json.dumps(invented()), "utf-8")
        sources = CardSources([path, EXAMPLES / "cards.json"])
        shelves = sources.catalogue.shelves
    return sources, [card for shelf in shelves for card in shelf.cards() if card.game == "ygo" and card.code]


class Script:
    """Most lines name few cards, since an effect that is refused reaches little of the referee."""

    def __init__(self, chance, cards):
        self.chance, self.cards = chance, {f"c{n}": card for n, card in enumerate(cards)}
        self.monsters = [key for key, card in self.cards.items() if card.kind in ("monster", "pendulum")]

    def some(self, word, share):
        count = self.chance.choice((1, 1, 1, 2, 3)) if self.chance.random() < share else 0
        return f" {word} {', '.join(self.chance.sample(list(self.cards), count))}" if count else ""

    def maybe(self, words, share):
        return words if self.chance.random() < share else ""

    def effect(self, indent=""):
        pick = self.chance.choice
        named = self.some("paying", 0.15) + self.some("on", 0.4) + self.some("choosing", 0.4)
        which = self.maybe(f" number={pick((1, 1, 2, 3))}", 0.15) + self.maybe(f" option={pick((1, 2, 3))}", 0.1)
        return f"{indent}effect {pick(list(self.cards))}{named}{which}"

    def action(self):
        pick = self.chance.choice
        first, second = (pick(self.monsters or list(self.cards)) for _ in range(2))
        chain = ["chain", *(self.effect("  ") for _ in range(pick((1, 2, 3, 4))))]
        summon = f"summon {first}{self.maybe(f' by {pick(WAYS)}', 0.5)}{self.some(pick(('using', 'tributing')), 0.3)}"
        attack = [f"attack {first} {second}", *[f"{self.effect('  ')} when={pick(MOMENTS)}"] * pick((0, 1))]
        passing = (f"turn {pick('AB')}", f"phase {pick(('standby', 'main', 'battle', 'end'))}", f"trigger {first}")
        answered = [summon, *(f"  {line}" for line in chain)]
        return pick([*[[self.effect()]] * 8, chain, chain, [summon], answered, attack, *([line] for line in passing)])

    def log(self):
        pick, lines = self.chance.choice, ["rules ygo", "players A, B"]
        for n, (key, card) in enumerate(self.cards.items()):
            place = pick(MONSTER_PLACES if key in self.monsters else OTHER_PLACES)
            lines.append(f"{'AB'[n % 2]} has {card.code} {place} as {key}")
        actions = (line for _ in range(pick((1, 2, 4, 8))) for line in self.action())
        return "\n".join((*lines, "turn A", *actions, "turn B")).encode()


def random_log(chance):
    return Script(chance, chance.choices(library()[1], k=chance.randint(3, 12))).log()


def samples():
    return [random_log(random.Random(seed)) for seed in range(20)]


def is_played(path):
    try:
        entries = referee_log(path.read_bytes(), path.name, library=library()[0])[1]
    except LedgerError as error:
        assert str(error).strip()
        return False
    look_at(Match("fuzz", entries))
    return True


TARGET = Target("fuzz.match", samples, lambda chance, *_: random_log(chance), is_played)
