"""Random legal matches in the notation. Each action is picked from what the board then allows."""

from functools import cache
from random import Random

from hypothesis import strategies as st

from ledger.events.words import MAIN_MONSTER_ZONES, PLAYER_SQUARES, SPELL_ZONES, SQUARES
from tests.projections.rules.playing import Played

MATCHES = 80
RULE_SETS = ("zx", "ygo", "zx-2012", "ygo-2010")
PLAYERS = ("Aoi", "Ren")
WHO = ("self", "own", "enemy", "other own", "adjacent enemy", "all", "Angel", "own Angel")
PILES = {"zx": ("hand", "charge", "trash", "resource", "removed"), "ygo": ("hand", "graveyard", "banished", "deck")}


class Dealer:
    def __init__(self, random, rules):
        self.random, self.pick = random, random.choice
        self.game = "zx" if rules.startswith("zx") else "ygo"
        self.zx = self.game == "zx"
        # The log, as its opening lines and then one text for each action.
        self.parts = [f"rules {rules}\nplayers Aoi, Ren"]

    def deal(self):
        for number in range(self.random.randint(4, 8)):
            self.parts.append(self.card(f"k{number}", number % 2))
        self.parts.append("turn Aoi")
        for number in range(self.random.randint(2, 8)):
            board = self.board()
            if board.result:
                break
            actions = (self.attack, self.attack, self.effect, self.effect, self.move, self.equip, self.turn)
            if self.random.random() < 0.1:
                # The rules first look at a late card in the next action, so that one must not rely on any card.
                self.parts += [self.card(f"late{number}", 0), f"effect late{number}"]
            else:
                self.parts.append(self.pick(actions)(board) or self.turn(board))
        return self.parts

    def board(self):
        return Played("\n".join(self.parts)).board

    def figure(self):
        return self.pick((1000, 2000, 3000) if self.zx else (0, 1000, 2000))

    def free(self, board, seat, zones=MAIN_MONSTER_ZONES):
        if self.zx:
            return [square for square in SQUARES if square != PLAYER_SQUARES[1 - seat] and not board.at(square)]
        return [zone for zone in zones if not board.at(zone, seat)]

    def card(self, card, seat):
        kind = self.pick(("zx", "zx", "extra", "token") if self.zx else ("monster", "monster", "pendulum", "token"))
        place = self.pick([*self.free(self.board(), seat), "hand"])
        figures = f"power={self.figure()}"
        if not self.zx:
            figures = (
                f"atk={self.figure()} def={self.figure()} position={self.pick(('attack', 'attack', 'defense', 'set'))}"
            )
        line = (
            f"card {card} owner={PLAYERS[seat]} at={place} kind={kind} {figures} tags={self.pick(('Angel', 'Beast'))}"
        )
        return "\n  ".join((line, *(self.ability() for _ in range(self.random.randint(0, 2)))))

    def ability(self):
        who, pick = self.pick(WHO), self.pick
        when = pick(("", " when destroyed", " when destroyed by battle with self"))
        return pick(
            (
                f"power +1000 to {who}{pick(('', ' per other Angel'))}",
                f"power -1000 to {who}",
                f"protect {who} from {pick(('battle', 'effect'))}{pick(('', ' once'))}",
                f"redirect {who} to {pick(PILES[self.game])}{when}",
                f"save {who} by destroying {pick(WHO)}",
            )
        )

    def attack(self, board):
        fighters = [card for card in board.field.values() if card.can_battle]
        attackers = [c for c in fighters if c.controller == board.turn_player and c.position in ("reboot", "attack")]
        if not attackers:
            return None
        targets = [card.id for card in fighters if card.controller != board.turn_player]
        line = f"attack {self.pick(attackers).id} {self.pick(targets or [PLAYERS[1 - board.turn_player]])}"
        if self.random.random() < 0.4:
            return line + "\n  " + self.effect(board, self.pick(("", " when=after-calculation"))).replace("\n", "\n  ")
        return line

    def effect(self, board, when=""):
        cards = list(board.field) or list(board.cards)
        steps = (self.step(self.pick(cards), cards) for _ in range(self.random.randint(1, 3)))
        return "\n  ".join((f"effect {self.pick(list(board.cards))}{when}", *steps))

    def step(self, card, cards):
        return self.pick(
            (
                f"damage {card if self.zx else self.pick(PLAYERS)} {self.figure()}",
                f"power {card} {self.pick('+--')}{self.figure()}",
                f"destroy {', '.join(dict.fromkeys((card, self.pick(cards))))}",
                f"protect {card} from {self.pick(('battle', 'effect'))}",
                f"move {card} on field {self.pick(PILES[self.game][1:])}",
            )
        )

    def move(self, board):
        card = self.pick([card for card in board.cards.values() if card.zone != "gone"] or [None])
        return card and f"move {card.id} {self.pick([*self.free(board, card.controller), *PILES[self.game]])}"

    def equip(self, board):
        hosts = [card.id for card in board.field.values() if card.is_monster and not card.face_down]
        zones, card = self.free(board, 0, SPELL_ZONES), f"axe{len(self.parts)}"
        if hosts and zones:
            return (
                f"card {card} owner=Aoi at={zones[0]} kind=equip\n  {self.ability()}\nequip {card} {self.pick(hosts)}"
            )
        return None

    def turn(self, board):
        return f"turn {PLAYERS[1 - board.turn_player]}"


@cache
def deal(seed):
    """A log, as a list of parts."""
    return Dealer(Random(seed), RULE_SETS[seed % len(RULE_SETS)]).deal()


# A failure is one seed, and the properties share the cost of dealing.
legal_matches = st.sampled_from(range(MATCHES)).map(deal)
