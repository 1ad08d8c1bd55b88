"""Writes DuelingBook replays of our own, handles and sentences included. The card texts are our paraphrases."""

import json
from itertools import count

from ledger.readers.duelingbook.reader import DuelingBookReader
from ledger.readers.files.file import uploaded
from projections.model.board import Board
from projections.model.line_of_play import replay


def read_duelingbook(data, name):
    (found,) = DuelingBookReader(()).read(*uploaded({name: data}))
    return found.entries


def monster(code, atk, defense, effect="", color=None):
    color = color or ("Effect" if effect else "Normal")
    face = {"card_type": "Monster", "monster_color": color, "atk": str(atk), "def": str(defense)}
    return face | {"serial_number": f"{code:08}", "effect": effect}


def other(code, card_type, kind, effect):
    face = {"card_type": card_type, "type": kind, "atk": "0", "def": "0"}
    return face | {"serial_number": f"{code:08}", "effect": effect}


CARDS = {
    "Gemini Elf": monster(69140098, 1900, 900),
    "Luster Dragon": monster(11091375, 1900, 1600),
    "Battle Ox": monster(5053103, 1700, 1000),
    "Celtic Guardian": monster(91152256, 1400, 1200),
    "Mystical Elf": monster(15025844, 800, 2000),
    "Summoned Skull": monster(70781052, 2500, 1200),
    "Exiled Force": monster(74131780, 1000, 1000, "Tribute this card to pick a monster, and destroy it."),
    "Marshmallon": monster(31305911, 300, 500, "Cannot be destroyed by battle."),
    "Gem-Knight Pearl": monster(71594310, 2600, 1900, color="Xyz"),
    "Gaia Saber, the Lightning Shadow": monster(67598234, 2600, 0, color="Link"),
    "Mystical Space Typhoon": other(5318639, "Spell", "Quick-Play", "Pick a Spell or Trap, and destroy it."),
    "Rush Recklessly": other(70046172, "Spell", "Quick-Play", "A monster gains 700 ATK for this turn."),
    "Raigeki": other(12580477, "Spell", "Normal", "Destroy every monster of your opponent."),
    "Reinforcement of the Army": other(32807846, "Spell", "Normal", "Search your Deck for a small Warrior."),
    "Axe of Despair": other(40619825, "Spell", "Equip", "Its monster gains 1000 ATK."),
    "Sogen": other(86318356, "Spell", "Field", "Warriors gain 200 ATK and DEF."),
    "Mirror Force": other(44095762, "Trap", "Normal", "When attacked, destroy the opponent's attacking line."),
    "Sakuretsu Armor": other(56120475, "Trap", "Normal", "When attacked, pick the attacker, and destroy it."),
    "Magic Jammer": other(77414722, "Trap", "Counter", "Discard a card to negate a Spell and destroy it."),
    # These are our own cards, in the wording of today's.
    "Storm of Blades": other(90000001, "Spell", "Normal", "Destroy all monsters your opponent controls."),
    "Gust": other(90000010, "Spell", "Quick-Play", "Target 1 Spell/Trap on the field; destroy it."),
    "Deep Pit": other(
        90000002, "Trap", "Normal", "When your opponent Summons a monster: Destroy it, and if you do, banish it."
    ),
    "Far Cell": other(90000003, "Trap", "Normal", "When a monster declares an attack: Banish that monster."),
    "Costly Denial": other(
        90000004,
        "Trap",
        "Counter",
        "When a card is activated: Tribute 1 monster; negate the activation, and destroy that card.",
    ),
    "Second Denial": other(
        90000005,
        "Trap",
        "Normal",
        "When a Spell is activated: Negate it, then if you have a Trap in your GY, destroy that card.",
    ),
    "Hush": other(90000011, "Trap", "Counter", "When a card or effect is activated: Negate the activation."),
    "Gag": other(90000012, "Trap", "Normal", "Target 1 face-up card on the field; negate its effects."),
    "Brief Visit": other(
        90000006, "Spell", "Normal", "Special Summon 1 monster from your hand, but destroy it during the End Phase."
    ),
    "Last Laugh": monster(
        90000007, 900, 900, "If this card is sent to the GY: You can destroy 1 monster your opponent controls."
    ),
    "Pack Leader": monster(90000008, 1700, 900, "While you have a card in your hand, this card gains 600 ATK."),
    "Old Stone": monster(90000020, 1000, 900, "Cannot be destroyed by card effects."),
    "Low Wall": monster(90000021, 1000, 900, "This Defense Position card cannot be destroyed by card effects."),
    "Proud Oak": monster(90000022, 1000, 900, "Cannot be destroyed by your opponent's card effects."),
    "Clearing": other(90000023, "Spell", "Normal", "Destroy 1 monster on the field."),
    "Stand-In": other(
        90000024,
        "Spell",
        "Normal",
        "Draw 1 card. If your monster would be destroyed by battle, you can banish this card from your GY instead.",
    ),
    "Tax": other(
        90000025,
        "Trap",
        "Counter",
        "When your opponent activates a card or effect: Your opponent can discard 1 card, or that effect is negated.",
    ),
    "Burrower": monster(90000009, 1400, 900, "When this card is destroyed by battle: You can draw 1 card."),
}
EXTRA = ("Gem-Knight Pearl", "Gaia Saber, the Lightning Shadow")
FILLER = ("Battle Ox", "Celtic Guardian", "Mystical Elf", "Luster Dragon", "Gemini Elf")
MAIN_TOTAL = 40
STARTS = (1, 71)


class Copy:
    def __init__(self, name, owner, number, place):
        self.name, self.owner, self.number, self.place = name, owner, number, place
        self.handle = STARTS[owner] + number - 1
        self.side = owner

    def face(self):
        return {"name": self.name, "object_id": self.number, **CARDS[self.name]}


class Duel:
    """Cards are picked by seat and name: the copy on the field, else in the hand, else anywhere."""

    def __init__(self, names=("kai_plays", "mio88"), date="2026-03-14 10:05:00", **header):
        self.names, self.plays, self.second, self.wins = names, [], 0, [0, 0]
        self.header = {"id": 4200, "date": date, "format": "au", "match_type": "m", "links": True, **header}
        self.cards, self.life, self.fresh = [], [8000, 8000], count(501)

    def data(self, *, header=True):
        accounts = {f"player{seat + 1}": self.deck(seat) | {"user_id": 555000 + seat} for seat in (0, 1)}
        top = self.header | accounts if header else {"replayId": "4200"}
        lines = ",\n".join(json.dumps(play) for play in self.plays)
        return f'{json.dumps(top)[:-1]}, "plays": [\n{lines}\n]}}\n'.encode()

    def read(self, **options):
        return read_duelingbook(self.data(**options), "duel.json")

    def events(self, kind):
        return [entry.event for entry in self.read() if type(entry.event) is kind]

    def board(self):
        return replay(Board(), list(enumerate(self.read(), 1)))

    def deck(self, seat):
        return {"username": self.names[seat], "start": STARTS[seat], "main_total": MAIN_TOTAL, "extra_total": 2}

    def play(self, kind, seat=None, said=None, **fields):
        self.second += 4
        name = self.names[seat] if isinstance(seat, int) else seat
        play = {"play": kind, "seconds": self.second} | ({"username": name} if name else {}) | fields
        self.plays.append(play | ({"log": {"public_log": said, "username": name}} if said else {}))

    def game(self, first=0, decks=((), ())):
        """Each deck is given from the top, opening hand first."""
        if self.cards:
            self.play("Siding")
            score = f"({self.wins[0]}-{self.wins[1]}-0)"
            self.play("Begin next duel", first, score=score, player1=self.deck(0), player2=self.deck(1))
        else:
            self.play("RPS", player1=self.names[0], player2=self.names[1], winner=self.names[first])
        self.cards, self.life = [], [8000, 8000]
        for seat, top in enumerate(decks):
            for number, name in enumerate([*[*top, *FILLER * 8][:MAIN_TOTAL], *EXTRA], 1):
                place = "hand" if number <= 5 else "Deck" if number <= MAIN_TOTAL else "Extra Deck"
                self.cards.append(Copy(name, seat, number, place))
        hands = [card.face() for card in self.cards if card.place == "hand"]
        self.play("Pick first", first, order=[self.names[first], self.names[1 - first]], cards=hands)
        return self

    def pile(self, seat, place):
        return [card for card in self.cards if (card.side, card.place) == (seat, place)]

    def find(self, seat, name, place=None):
        copies = [card for card in self.cards if (card.side, card.name) == (seat, name) and place in (None, card.place)]
        return min(copies, key=lambda card: ("-" not in card.place, card.place != "hand"))

    def where(self, card):
        hand = self.pile(card.side, "hand")
        return f"hand ({hand.index(card) + 1}/{len(hand)})" if card in hand else card.place

    def move(self, kind, seat, name, to, verb="Moved", *, origin=None, secret=False, **fields):
        card = self.find(seat, name, origin)
        called = "card" if secret else f'"{name}"'
        fields |= {} if secret else {"card": card.face()}
        fields |= {"zone": to} if "-" in to else {}
        self.play(kind, seat, f"{verb} {called} from {self.where(card)} to {to}", id=card.handle, **fields)
        card.side = 1 - seat if to.startswith("M2") else seat if "-" in to else card.owner
        card.place = to.replace("M2", "M")
        self.cards.remove(card)
        self.cards.append(card)

    def summon(self, seat, name, zone="M-3", kind="Normal Summon", origin="hand"):
        verb = "Normal Summoned" if kind == "Normal Summon" else "Special Summoned"
        self.move(kind, seat, name, zone, verb, origin=origin)

    def set(self, seat, name, zone):
        self.move("Set monster" if zone[0] == "M" else "Set ST", seat, name, zone, "Set", origin="hand", secret=True)

    def activate(self, seat, name, zone="S-3"):
        card = self.find(seat, name)
        if card.place == "hand":
            self.move("Activate ST", seat, name, zone, "Activated")
        else:
            self.play("Activate ST", seat, f'Activated Set "{name}" in {card.place}', id=card.handle, card=card.face())

    def send(self, seat, name):
        self.move("To GY", seat, name, "GY", "Sent")

    def click(self, kind, seat, name, verb="Clicked", **fields):
        card = self.find(seat, name)
        self.play(kind, seat, f'{verb} "{name}" in {self.where(card)}', id=card.handle, card=card.face(), **fields)

    def declare(self, seat, name):
        self.click("Declare", seat, name, "Declared effect of")

    def point(self, seat, name, *, secret=False):
        card = self.find(1 - seat, name)
        called = "Set card" if secret else f'"{name}"'
        self.play("Target card", seat, f"Pointed at {called} in {card.place}", id=card.handle)

    def overlay(self, seat, name, below, kind="Overlay"):
        top, under = self.find(seat, name), self.find(seat, below)
        said = f'Overlayed "{name}" from {top.place} onto "{below}" in {under.place}'
        self.play(kind, seat, said, start_id=top.handle, end_id=under.handle, card=top.face())
        top.place, under.place = under.place, "material"

    def attack(self, seat, name, target=None):
        card = self.find(seat, name)
        if target is None:
            self.play("Attack directly", seat, f'Attacked directly with "{name}" in {card.place}', id=card.handle)
        else:
            victim = self.find(1 - seat, target)
            said = f'Attacked the monster in {victim.place} with "{name}" in {card.place}'
            self.play("Attack", seat, said, attacking_id=card.handle, attacked_id=victim.handle)

    def draw(self, seat, name=None):
        """`name` says what a shuffle left on top."""
        card = self.find(seat, name, "Deck") if name else self.pile(seat, "Deck")[0]
        self.play("Draw card", seat, "Drew a card", id=card.handle, card=card.face())
        card.place = "hand"

    def shuffle(self, seat, place="Deck"):
        cards = self.pile(seat, place)[::-1]
        before = [card.handle for card in cards]
        for card in cards:
            card.handle = next(self.fresh)
        after = [card.handle for card in cards]
        if place == "Deck":
            self.play("Shuffle deck", seat, "Shuffled deck", deck=after)
        else:
            self.play("Shuffle hand", seat, "Shuffled hand", prev=before, hand=after)

    def turn(self, seat):
        self.play("End turn", 1 - seat, "Ended turn")
        self.play("Start turn", seat, "Entered Draw Phase")
        self.draw(seat)
        self.phase(seat, "M1")

    def phase(self, seat, phase):
        names = {"M1": "Main Phase 1", "BP": "Battle Phase", "M2": "Main Phase 2", "EP": "End Phase"}
        self.play(f"Enter {phase}", seat, f"Entered {names[phase]}")

    def lose_life(self, seat, points):
        self.life[seat] -= points
        self.play("Life points", seat, f"Lost {points} LP", amount=-points, life=self.life[seat])

    def say(self, who, message):
        self.play("Duel message", who, f'"{message}"', message=message)

    def concede(self, seat):
        self.wins[1 - seat] += 1
        self.play("Admit defeat", seat, "Admitted defeat", over=2 in self.wins)
