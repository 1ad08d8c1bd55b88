"""Watches the referee, and notes what each effect could not do and which of its choices are still open."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.words import DECKS
from projections.desk.floor.labels import TableVoice
from projections.judges.log.hearing import Hearing
from projections.judges.log.openings import NEVER_MET
from projections.model import wording
from projections.model.card import Card
from projections.model.verdicts import Objection
from projections.referee.scribe import Scribe
from projections.reports.effect_words.selectors import some
from projections.reports.effect_words.steps import doing
from projections.reports.effect_words.triggers import happening
from projections.rules import candidates
from projections.rules.activation import UsedUp
from projections.rules.game import CardGame
from projections.rules.outlook import Outlook
from projections.rules.usable import usable
from projections.rules.ygo.activation import TARGETS, out_of_its_reach

# A choice that only bears on these changes no verdict until some text counts a pile.
_OF_NO_WEIGHT = frozenset(("hands", "piles", "permission"))


class Pick(Struct, frozen=True):
    """Cards that an effect needs: as its cost, as its targets, or as it resolves."""

    role: Literal["paying", "on", "picks"]
    words: str
    choices: tuple[fx.Choice, ...]
    least: int
    most: int | None
    fitting: tuple[str, ...]
    # The other cards of the board, each with the reason why it will not do.
    others: dict[str, str]
    # The piles that may hold more cards for it, each with its player.
    piles: list[tuple[int, str]]
    needed: bool = True
    # The rules check this pick before the effect is played, so a card that will not do gets a ruling.
    is_checked: bool = True


class Shares(Struct, frozen=True):
    cards: tuple[str, ...]
    whole: int


class OptionalPart(Struct, frozen=True):
    words: str
    nth: int
    needed: bool


class Bullets(Struct, frozen=True):
    options: dict[int, str]


class Heard(Struct):
    """One use of a card, as the referee came to it."""

    # The effects that it could mean.
    effects: list[fx.Effect]
    player: int
    objection: Objection | None
    is_sure: bool
    open: list[Pick | Shares | OptionalPart | Bullets] = []


class Watcher:
    """At the lines that are `moments`, it hears every effect of that line's card, and none is played."""

    def __init__(self, scribe: Scribe, moments: Collection[int], unnamed: Mapping[int, Collection[str]]) -> None:
        """By line, `unnamed` are the choices that need no answer."""
        self.scribe, self.board, self.moments, self.unnamed = scribe, scribe.board, moments, unnamed
        self.heard: dict[int, Heard] = {}
        self.tried: dict[int, list[Hearing]] = {}

    def only_looks(self, use: st.Use) -> bool:
        if use.line in self.moments:
            effects, lines = usable(self.board.cards[use.card]), self.scribe.judge.effect_lines
            self.tried[use.line] = [lines.hear(replace(use, effect=each))[0] for each in effects]
        return use.line in self.moments

    def activating(self, use: st.Use, hearings: Sequence[Hearing]) -> None:
        if use.lingering:
            return
        only, player = hearings[0] if len(hearings) == 1 else None, self.board.cards[use.card].controller
        objection = self._objection(use, only) if only and only.objections and not use.trusted else None
        heard = Heard([each.effect for each in hearings], player, objection, bool(only and only.sure))
        self.heard[use.line] = heard
        if only and not objection:
            heard.open += self._on_activation(use, only)

    def _objection(self, use: st.Use, hearing: Hearing) -> Objection:
        """With what is wrong with its target, if that is the matter."""
        objection, aimed = hearing.objections[0], list(fx.find(fx.Choice, hearing.effect.targets))
        outlook = replace(
            hearing.outlook, names={k: v for k, v in hearing.outlook.names.items() if k not in _names(aimed)}
        )
        cards = (self.board.cards[each] for each in use.chosen if objection.rule == TARGETS and aimed)
        if card := next(
            (c for c in cards if all(candidates.can_pick(outlook, each, c) is False for each in aimed)), None
        ):
            return replace(
                objection,
                why=f"it cannot target {self.board.name(card.id)}, as {self._misfit(outlook, aimed[0], card)}",
            )
        return explained(objection, hearing, self.scribe.rules.game)

    def _on_activation(self, use: st.Use, hearing: Hearing) -> list[Pick]:
        """A target is asked for even if only one card fits, since why the others do not is often the question."""
        effect, answered = hearing.effect, {*dict(use.picks), *self.unnamed[use.line]}
        paid, aimed = (
            [each for each in fx.find(fx.Choice, part) if each.name not in answered]
            for part in (effect.costs, effect.targets)
        )
        names = {name: cards for name, cards in hearing.outlook.names.items() if use.paying or name not in _names(paid)}
        outlook = replace(hearing.outlook, names={name: names[name] for name in names.keys() - _names(aimed)})
        say = self._voice(outlook)
        if paid and not (use.paying or (use.chosen and not aimed)):
            words = wording.listing(doing(say, each) for each in effect.costs if any(fx.find(fx.Choice, each)))
            cost = self._pick("paying", f"Its cost: {words}", paid, replace(outlook, paying=True))
            optional = list(fx.find(fx.Choice, list(fx.find(fx.May, effect.costs))))
            cost = replace(cost, least=0) if all(each in optional for each in paid) else cost
            only = {name: cards for name, cards in hearing.outlook.names.items() if name in _names(paid)}
            if cost.piles or (cost.fitting and (len(cost.fitting) > cost.least or len(only) < len(paid))):
                return [cost]
            outlook = outlook.knowing(only)
        if aimed and not use.chosen:
            words = f"It targets {wording.listing(map(say, aimed))}"
            targets = self._pick("on", words, aimed, outlook, partial(_out_of_reach, outlook, effect))
            return [targets] if targets.fitting or targets.piles else []
        if fx.In("marked-square") in fx.parts_of(effect.body) and not (use.chosen or any(fx.find(fx.Choice, effect))):
            marked = fx.Choice("marked-square", fx.ON_FIELD, 0, None)
            is_open = marked.name not in answered
            return [self._pick("on", "The cards on the squares that it marks", [marked], outlook)] * is_open
        return []

    def picking(self, use: st.Use, outlook: Outlook, step: fx.AnyStep, choice: fx.Choice) -> None:
        heard = self._heard(use)
        if not heard or choice.name in ("", *self.unnamed[use.line]):
            return
        if choice in fx.find(fx.Choice, [(e.costs, e.targets) for e in heard.effects]):
            return
        words = wording.sentence_case(doing(self._voice(outlook), step))
        if len(list(fx.find(fx.Choice, step))) > 1:
            words += f". Now {self._voice(outlook)(choice)}"
        pick = self._pick("picks", words, [choice], outlook)
        is_plain = len(pick.fitting) <= pick.least and not outlook.undecided(choice.among)
        # A game without targets picks now, so this is where a judge asks why another card will not do.
        is_aimed = not self.scribe.rules.game.has_chains and not fx.PILES.keys() & fx.places_of(choice)
        if pick.most != 0 and (pick.piles or (is_aimed and choice.how == "pick") or (pick.fitting and not is_plain)):
            is_first = choice == next(fx.find(fx.Choice, heard.effects[0].body), None)
            heard.open.append(replace(pick, needed=_has_weight(step), is_checked=is_aimed and is_first))

    def sharing(self, use: st.Use, cards: Sequence[Card], whole: int) -> None:
        if heard := self._heard(use):
            heard.open.append(Shares(tuple(card.id for card in cards), whole))

    def deciding(self, use: st.Use, outlook: Outlook, step: fx.May, nth: int) -> None:
        first = next(fx.find(fx.Choice, next(fx.in_turn(step.step), None)), None)
        lacks_cards = first and not (candidates.pool(outlook, first) or candidates.is_open(outlook, first))
        if (heard := self._heard(use)) and not lacks_cards:
            words = "its optional part" if fx.has_unknown(step) else doing(self._voice(outlook), step.step)
            heard.open.append(OptionalPart(words, nth, _has_weight(step)))

    def branching(self, use: st.Use, options: dict[int, fx.Effect]) -> None:
        if heard := self._heard(use):
            say = TableVoice(self.scribe.rules.game, self.board, heard.player)
            heard.open.append(Bullets({number: each.text or say(each) for number, each in options.items()}))

    def _heard(self, use: st.Use) -> Heard | None:
        """What applies by itself has the line of whatever set it off."""
        return None if use.lingering else self.heard.get(use.line)

    def _voice(self, outlook: Outlook) -> TableVoice:
        say = TableVoice(self.scribe.rules.game, self.board, outlook.player)
        say.called |= {name: say(fx.Ids(cards)) for name, cards in outlook.names.items() if cards}
        return say

    def _pick(
        self,
        role: Literal["paying", "on", "picks"],
        words: str,
        choices: list[fx.Choice],
        outlook: Outlook,
        objection: Callable[[Card], Objection | None] = lambda _: None,
    ) -> Pick:
        fitting, others = [], {}
        for card in (card for card in self.board.cards.values() if card.zone != "gone"):
            if all(candidates.can_pick(outlook, each, card) is False for each in choices):
                others[card.id] = self._misfit(outlook, choices[0], card)
            elif no := objection(card):
                others[card.id] = no.why
            else:
                fitting.append(card.id)
        leasts = [outlook.number(each.least) or 0 for each in choices]
        mosts = [None if each.most is None else outlook.number(each.most) for each in choices]
        most = None if None in mosts or (role == "on" and not any(mosts)) else sum(filter(None, mosts))
        piles = [pile for each in choices if candidates.is_open(outlook, each) for pile in _piles(outlook, each)]
        return Pick(role, words, tuple(choices), sum(leasts), most, tuple(fitting), others, piles)

    def _misfit(self, outlook: Outlook, choice: fx.Choice, card: Card) -> str:
        if outlook.includes(choice.among, card) is not False:
            return "it cannot pick itself" if card is outlook.source else "it cannot be picked by an effect"
        if card.on_field and card.face_down and outlook.includes(choice.among, replace(card, position="attack")):
            return "it is face-down"
        unmet = [each for each in fx.terms(choice.among) if outlook.fits(each, card) is False]
        if not unmet or (not card.on_field and not fx.places_of(choice)):
            return f"it is in {wording.place(card.zone)}"
        return (
            "it cannot pick itself" if fx.Not(fx.THIS) in unmet else f"it is not {some(self._voice(outlook), unmet[0])}"
        )


def explained(objection: Objection, hearing: Hearing, game: CardGame) -> Objection:
    """In words for a table, which has no event numbers. A trigger that was not met is told with what it waits for."""
    triggers = hearing.effect.triggers
    if isinstance(objection, UsedUp):
        return replace(objection, why="it has been used as often as it may be")
    if objection.why not in NEVER_MET or not triggers or fx.has_unknown(triggers):
        return objection
    say = TableVoice(game, hearing.outlook.board, hearing.outlook.player)
    awaited = "; or ".join(happening(say, each, "").strip() for each in triggers)
    return replace(objection, why=f"it needs this, which has not just happened: {awaited}")


def _out_of_reach(outlook: Outlook, effect: fx.Effect, card: Card) -> Objection | None:
    given_up = (each.cards for each in fx.find(fx.Move | fx.Destroy, effect.costs))
    if card is outlook.source and card.on_field and any(fx.THIS in fx.terms(each) for each in given_up):
        return Objection(TARGETS, "it has left the field as the cost")
    return out_of_its_reach(outlook, effect, card)


def _names(choices: list[fx.Choice]) -> set[str]:
    return {each.name for each in choices}


def _piles(outlook: Outlook, choice: fx.Choice) -> list[tuple[int, str]]:
    theirs = fx.ENEMY in fx.terms(choice.among)
    decks = [(outlook.player ^ theirs, place) for place in fx.places_of(choice) if place in DECKS]
    return [*outlook.open_piles(choice.among), *decks]


def _has_weight(step: fx.AnyStep) -> bool:
    return not _OF_NO_WEIGHT.issuperset(fx.bearings_of(step))
