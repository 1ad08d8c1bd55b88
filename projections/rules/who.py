"""Which cards a WHO means, and whether a condition holds, as seen from one card."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.events.abilities import LATER_KEYWORDS, OWN_WORDS, Bound, Condition, Count, Who
from ledger.events.words import MONSTER_ZONES, PLAYER_SQUARES, SPELL_ZONES, SQUARES, Stat
from ledger.names import fold
from projections.model.board import Board
from projections.model.card import Card
from projections.rules.traits import different, foe_of, gauge, has_trait, name_of


class Outlook(Struct, frozen=True):
    """The card and player that "self", "own" and "enemy" refer to."""

    board: Board
    source: Card | None
    player: int

    def select(self, who: Who) -> list[Card]:
        found = [card for card in self._candidates(who) if self.fits(who, card)]
        for word, pick in (("strongest", max), ("weakest", min)):
            if word in who.words and found:
                figures = {
                    card: gauge(self.board, card, who.ranked_by) if who.ranked_by else strength(card) for card in found
                }
                best = pick((figure for figure in figures.values() if figure is not None), default=0)
                found = [card for card in found if figures[card] == best]
        return found

    def _candidates(self, who: Who) -> Iterable[Card]:
        board = self.board
        if who.cards:
            return [board.cards[card] for card in who.cards if card in board.cards]
        if "self" in who.words:
            return [self.source] if self.source else []
        if who.zone is None or who.zone == "field":
            return board.field.values()
        if who.zone == "anywhere":
            return board.cards.values()
        # A Spell or Trap that resolves is on the field, even if the log did not put it there.
        playing = board.effect and board.effect.printed == "effect" and who.zone == "hand" and board.effect.card
        cards = (card for card in board.at(who.zone) if card.id != playing or card.is_monster)
        return sorted(cards, key=lambda card: card.declared)

    def fits(self, who: Who, card: Card, *, anywhere: bool = False, atk: int | None = None) -> bool:
        """`atk` is the figure that the card battles with, where that is not its ATK."""
        if who.cards and card.id not in who.cards:
            return False
        if who.zone is None:
            if not (card.on_field or anywhere or who.cards or "self" in who.words or who.words == ("all",)):
                return False
        elif who.zone != "anywhere" and not (card.on_field if who.zone == "field" else card.zone == who.zone):
            return False
        if who.bounds and not all(self._within(bound, card, atk) for bound in who.bounds):
            return False
        if (who.either or who.exceptions or who.foe) and not self._fits_its_parts(who, card, atk):
            return False
        if len(who.words) == 1 and self._names(who.words[0], card):
            return not any(self._is(word, card) for word in who.without)
        return all(self._is(word, card) for word in who.words) and not any(self._is(w, card) for w in who.without)

    def _fits_its_parts(self, who: Who, card: Card, atk: int | None) -> bool:
        def fits(part: Who) -> bool:
            return self.fits(part, card, anywhere=True, atk=atk)

        if who.foe and not ((foe := foe_of(self.board, card)) and self.fits(who.foe, foe, anywhere=True)):
            return False
        return all(any(map(fits, group)) for group in who.either) and not any(map(fits, who.exceptions))

    def _within(self, bound: Bound, card: Card, atk: int | None) -> bool:
        board, battles_with = self.board, atk if bound.stat == "atk" and not bound.original else None
        figure = gauge(board, card, bound.stat, original=bound.original) if battles_with is None else battles_with
        other = {None: None, "self": self.source, "foe": foe_of(board, card)}[bound.beyond]
        zero = gauge(board, other, bound.stat) if other else None if bound.beyond else 0
        return figure is not None and zero is not None and within(figure - zero, bound.least, bound.most)

    def number(self, count: Count, card: Card | None = None) -> int:
        """`card` is the one that the number is for."""
        own, enemy = self.board.life[self.player], self.board.life[1 - self.player]
        cards = self.select(count.who) if count.who else [card] if card else []
        match count.what:
            case "life" | "enemy-life" | "life-gap":
                return {"life": own, "enemy-life": enemy, "life-gap": abs(own - enemy)}[count.what]
            case "cards":
                return len(cards)
            case "names" | "types" | "attributes":
                return different(count.what, cards)
        return sum(gauge(self.board, each, count.what, original=count.original) or 0 for each in cards)

    def _names(self, word: str, card: Card) -> bool:
        """Recorded live, an ability can name a card before its card line. The id was then stored as a word."""
        if fold(card.id) != word or word in OWN_WORDS:
            return False
        return not any(fold(tag) == word for other in self.board.cards.values() for tag in other.printed.tags)

    def holds(self, condition: Condition | None) -> bool:
        if condition is None:
            return True
        joined = all(map(self.holds, condition.all_of)) and (
            not condition.one_of or any(map(self.holds, condition.one_of))
        )
        return (joined and self._is_so(condition)) != condition.opposite

    def _is_so(self, condition: Condition) -> bool:
        if condition.number:
            return self.number(condition.number) >= condition.count
        if condition.who:
            found = len(self.select(condition.who))
            return found >= condition.count if condition.count else found == 0
        lead = self.board.life[self.player] - self.board.life[1 - self.player]
        turn, step = self.board.turn_player, self.board.battle and self.board.battle.step
        states = {
            "life-ahead": lead > 0,
            "life-behind": lead < 0,
            "own-turn": turn == self.player,
            "enemy-turn": turn == 1 - self.player,
            "battle-phase": step is not None,
            "damage-step": step not in (None, "declaration"),
            # Figures are brought up to date in the step before.
            "damage-calculation": step in ("before-calculation", "calculation"),
        }
        return condition.state is None or states[condition.state]

    def _is(self, word: str, card: Card) -> bool:
        source, battle = self.source, self.board.battle
        if self.board.edition < 2 and word in LATER_KEYWORDS:
            return has_trait(card, word)
        match word:
            case "all" | "strongest" | "weakest":
                return True
            case "self" | "other":
                return (card is source) == (word == "self")
            case "own" | "enemy":
                return (card.controller == self.player) == (word == "own")
            case "adjacent":
                return source is not None and adjacent(source, card)
            case "equipped":
                return source is not None and source.equipped_to == card.id
            case "battling":
                return battle is not None and card.id in (battle.attacker, battle.target)
            case "attacking":
                return _is_attacking(self.board, card)
            case "attacked":
                return battle is not None and card.id == battle.target
            case "equipping":
                return source is not None and source.id in (card.equipped_to, card.host)
            case "namesake":
                return source is not None and name_of(card) == name_of(source)
            case "armed":
                return any(other.equipped_to == card.id for other in self.board.field.values())
            case "owned":
                return card.printed.owner == self.player
            case "affected":
                return self.board.effect is not None and card.arrived > self.board.effect_event
            case "targeted":
                return card.id in self.board.targets
            case "destroyed":
                return card.arrived_by == "destroy"
            case "normal-square" | "player-square":
                return card.zone in SQUARES and (card.zone in PLAYER_SQUARES) == (word == "player-square")
        return has_trait(card, word) or _is_kind_or_position(word, card)


def outlook_of(board: Board, card: str) -> Outlook:
    return Outlook(board, board.cards[card], board.cards[card].controller)


def _is_attacking(board: Board, card: Card) -> bool:
    """A monster that is turned to Defense Position in answer to its attack no longer is."""
    battle = board.battle
    if battle is None or card.id != battle.attacker:
        return False
    return not card.is_monster or battle.step != "declaration" or card.position in (battle.position, "attack")


def _is_kind_or_position(word: str, card: Card) -> bool:
    kind = card.printed.kind
    match word:
        case "monster":
            return card.is_monster
        case "spell":
            return not card.is_monster and kind != "trap" and kind not in ("zx", "extra", "event", "player", "untyped")
        case "zx":
            return card.is_zx
        case "equip":
            return kind == "equip" or card.equipped_to is not None
        case "monster-zone":
            return card.zone in MONSTER_ZONES
        case "spell-zone":
            return card.zone in (*SPELL_ZONES, "p1", "p2")
        case "field-zone":
            return card.zone == "field"
        case "face-up":
            return not card.face_down
        case "defense":
            return card.is_monster and card.position in ("defense", "set")
    return word in (kind, card.position)


def within(figure: int, least: int | None, most: int | None) -> bool:
    return (least is None or figure >= least) and (most is None or figure <= most)


def main_stat(card: Card) -> Stat:
    return "power" if card.printed.power is not None else "atk"


def strength(card: Card) -> int:
    return card.figure(main_stat(card)) or 0


def adjacent(one: Card, other: Card) -> bool:
    """Side by side, never diagonally. In Yu-Gi-Oh!, in the next zone of the same row."""
    if not (one.on_field and other.on_field and len(one.zone) == len(other.zone) == 2):
        return False
    letters, digits = (abs(ord(a) - ord(b)) for a, b in zip(one.zone, other.zone, strict=True))
    if one.zone in SQUARES:
        return letters + digits == 1
    return one.controller == other.controller and (letters, digits) == (0, 1)
