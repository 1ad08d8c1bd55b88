"""Lists each unread sentence that could change this audit, and marks the verdicts after it as uncertain."""

from collections.abc import Iterable, Iterator

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events.effects import Bearing, Occasion
from ledger.events.words import FIELD, MONSTER_ZONES, SQUARES, Stat
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.judges.log.requirements import Requirements
from projections.judges.log.watches import Watches
from projections.model.board import Battle, Board
from projections.model.card import Card
from projections.model.verdicts import MISSING
from projections.rules.questions import NAME_THE_CARDS, question_on
from projections.rules.unread import Decision, Doubt, could_change, figures_asked, missing_figures
from projections.rules.ygo.battle import DEFENDING
from projections.rules.ygo.moves import attacks_with_def

_PROTECTIONS: dict[str | None, tuple[Bearing, ...]] = {"battle": ("battle",), "effect": ("effect-destruction",)}


class UnreadText(Observer):
    progress: LogProgress
    required: Requirements
    watches: Watches
    doubts: list[Doubt] = []
    # Doubts that begin to apply only after some kind of event.
    waiting: list[Doubt] = []
    # The last event before this action, and how many findings came before it or have been dealt with.
    began: int = 0
    findings_seen: int = 0
    has_battled: bool = False

    def note(self, card: str, text: str, hint: str = "") -> None:
        self.notes.uncertain_after(self.began)
        self.notes.doubt(card, text, hint or question_on(self.board, self.board.cards[card], text))

    def decide(self, bearings: tuple[Bearing, ...], cards: Iterable[str] = (), using: object = ()) -> None:
        board, cards, using = self.board, list(cards), (using, self.progress.statement, self.watches.resolving())
        if missing := [(card, stat) for card in board.field.values() for stat in missing_figures(board, card)]:
            asked = figures_asked(board, using)
            self._ask_for((card, stat) for card, stat in missing if stat in asked and not card.face_down)
        if not self.doubts:
            return
        about = (*cards, *board.effect.chosen, board.effect.card) if board.effect else cards
        live = [doubt for doubt in self.doubts if doubt.is_live(board, about)]
        decision = Decision(bearings, [board.cards[card] for card in cards], using)
        for doubt in live:
            if could_change(board, doubt, decision, live):
                self.note(doubt.card, doubt.text, doubt.hint)

    def _ask_for(self, figures: Iterable[tuple[Card, Stat]]) -> None:
        for card, stat in figures:
            if stat in missing_figures(self.board, card):
                self.note(card.id, MISSING[stat])

    def _happened(self, occasion: Occasion) -> None:
        for doubt in [each for each in self.waiting if each.reach.after == occasion and each.is_live(self.board)]:
            self.waiting.remove(doubt)
            self.doubts.append(doubt)
            if not fx.UPHEAVALS.isdisjoint(doubt.reach.bears_on):
                self.note(doubt.card, doubt.text, doubt.hint)

    def end_action(self) -> None:
        if not self.progress.setting_up:
            self.decide(())
        # An earlier release's referee played nothing that a log did not state.
        for watch in self.watches.due:
            self.note(watch.card, watch.effect.text)
        self.watches.due = []
        self.spare()
        self.began = self.notes.number

    def spare(self) -> None:
        """Turns new errors into notes once unread text has made this game's board uncertain."""
        uncertain = self.board.game in self.notes.uncertain_from
        for finding in self.notes.findings[self.findings_seen :] if uncertain else ():
            if finding.severity == "error":
                finding.severity = "note"
                finding.message += " This is not certain, because some card text could not be worked out."
        self.findings_seen = len(self.notes.findings)

    def _before_rereading(self, event: ev.CardReread) -> None:
        self.doubts = [each for each in self.doubts if each.card != event.card or each.granted]
        self.waiting = [each for each in self.waiting if each.card != event.card or each.granted]

    def _after_card_line(self, event: ev.CardDeclared | ev.CardAltered | ev.CardReread) -> None:
        is_there = isinstance(event, ev.CardDeclared) and event.zone in MONSTER_ZONES
        for effect in event.effects:
            for ability in (
                *effect.abilities,
                *_set_off_by_itself(effect),
                *(_since_its_summon(effect) if is_there else ()),
            ):
                self._watch(_printed(event.card, effect, ability))

    def _after_piles(self, event: ev.PilesListed) -> None:
        """From here on, a count of a pile can be open too."""
        known = {(each.card, each.ability) for each in self.doubts}
        for card in self.board.cards.values():
            for effect in card.effects:
                for ability in (
                    each for each in effect.abilities if _counts_a_pile(each) and (card.id, each) not in known
                ):
                    self._watch(_printed(card.id, effect, ability))

    def _after_grant(self, event: ev.AbilityGranted) -> None:
        effect, ability = self.watches.resolving(), event.ability
        text, reach = effect.text if effect else "", fx.reach_of(ability)
        picks = effect and any(fx.find(fx.Choice, effect.body)) and not fx.is_unread(effect)
        hint = NAME_THE_CARDS if picks and isinstance(ability, fx.UnknownAbility) else ""
        self._watch(Doubt(event.source, text, ability, reach, (), self.notes.number, hint))

    def _watch(self, doubt: Doubt) -> None:
        can_be_open = fx.can_be_open(doubt.ability) or (self.board.open_piles and _counts_a_pile(doubt.ability))
        if doubt.text and can_be_open and set(doubt.reach.bears_on) - {"permission"}:
            (self.waiting if doubt.reach.after else self.doubts).append(doubt)

    def _after_attack(self, event: ev.AttackDeclared) -> None:
        self._happened("battle")
        self._play_goes_on()

    def _after_phase(self, event: ev.PhaseStarted) -> None:
        self._happened("phase")

    def _before_activation(self, event: ev.Activated | ev.ActivationRefused) -> None:
        if isinstance(event, ev.ActivationRefused) or event.number:
            self.decide(("activation",), (event.card,))

    def _after_targeting(self, event: ev.Targeted) -> None:
        self.decide(("activation",), event.cards)

    def _after_battle(self, event: ev.BattleEnded) -> None:
        self.has_battled = True

    def _play_goes_on(self) -> None:
        if self.has_battled:
            self._happened("later-play")

    def _after_battle_step(self, event: ev.BattleStep) -> None:
        if event.step == "calculation" and (battle := self.board.battle):
            self._ask_for(_figures_in(self.board, battle))
            given = any(each.event > battle.event for each in self.board.granted)
            self.decide(("attacking",) if given else (), (battle.attacker,))
            self.decide(("arrival",))
            self.decide(("figures", "calculation", "battle-damage"), filter(None, (battle.attacker, battle.target)))
            if self.required.marks:
                self.decide(("battle", "destination"), self.required.marks)

    def _after_falling_due(self, event: ev.DestroyAttempted | ev.RuleCheck) -> None:
        """Asks before any of the cards has left, since one card's text may protect the others."""
        self.decide(("arrival",))
        for card, due in self.required.moves.items() if self.doubts else ():
            by = due.verdict.by if due.verdict else None
            is_lethal = by and isinstance(event, ev.RuleCheck) and self.board.cards[card].zone in SQUARES
            self.decide((*_PROTECTIONS.get(by, ()), *(("figures",) if is_lethal else ()), "destination"), (card,))

    def _after_damage(self, event: ev.Damaged) -> None:
        threat: Bearing = "effect-damage" if self.board.effect else "battle-damage"
        self.decide(("figures", threat), (event.card,))
        self.decide(("calculation",), (event.card, event.source))

    def _after_modifier(self, event: ev.ModifierStarted | ev.ModifierEnded) -> None:
        """Any Power that a Z/X loses could be lethal, or not be."""
        is_a_loss = isinstance(event, ev.ModifierEnded) or event.amount < 0 or event.mode != "add"
        card = self.board.cards[event.card]
        if (
            event.stat == "power"
            and is_a_loss
            and card.on_field
            and (card.damage or isinstance(event, ev.ModifierStarted))
        ):
            self.decide(("figures",), (card.id,))

    def _before_move(self, move: ev.CardMoved) -> None:
        if move.how == "summon" and self.board.effect:
            self.decide(("summoning",), (move.card,))
        elif move.to not in FIELD and move.how != "spent":
            self._happened("move")
            self.decide(("destination",), (move.card,), [each.trigger for each in self.watches.of(fx.Moved)])

    def _after_move(self, move: ev.CardMoved) -> None:
        if move.how in ("summon", "control"):
            self._happened("summon" if move.how == "summon" else "change")

    def _after_change(self, event: ev.TagsChanged) -> None:
        self._happened("change")

    def _after_turning(self, event: ev.PositionChanged) -> None:
        self._happened("summon")

    def _before_negation(self, event: ev.EffectsNegated | ev.LinkNegated) -> None:
        self._happened("negation")

    def _before_life(self, event: ev.LifeChanged) -> None:
        if event.why in ("effect", "gain", "cost"):
            self.decide(("effect-damage", "arrival"))

    def _after_choice(self, event: ev.Chosen) -> None:
        if event.saves:
            self.decide(("substitution",), (event.saves,))

    def _after_effect_start(self, effect: ev.EffectStarted) -> None:
        self._happened("effect")
        if effect.printed != "trigger":
            self._play_goes_on()
        self.decide(("arrival",))

    def _before_effect_end(self, event: ev.EffectEnded | ev.LinkSkipped) -> None:
        card = event.card if isinstance(event, ev.LinkSkipped) else self.board.effect and self.board.effect.card
        for text in event.unread if card else ():
            self.note(card or "", text, event.hint if isinstance(event, ev.EffectEnded) else "")


def _printed(card: str, effect: fx.Effect, ability: fx.AnyAbility) -> Doubt:
    return Doubt(
        card, effect.text, ability, fx.reach_of(ability), effect.places if effect.kind != "card" else ("field",)
    )


def _counts_a_pile(ability: fx.AnyAbility) -> bool:
    return any(fx.places_of(each.cards) for each in fx.find(fx.Count | fx.Total | fx.Exists, ability))


def _set_off_by_itself(effect: fx.Effect) -> Iterator[fx.UnknownAbility]:
    """A continuous effect whose trigger was not understood is never played, so it counts as unread."""
    bears = fx.bearings_of(effect.body) if effect.kind == "continuous" else ()
    for trigger in fx.find(fx.UnknownTrigger, effect.triggers) if bears else ():
        for occasion in trigger.after or (None,):
            yield fx.UnknownAbility(bears, after=occasion, condition=effect.condition)


def _since_its_summon(effect: fx.Effect) -> Iterator[fx.UnknownAbility]:
    """A card that is declared on the field may still be under what its own Summon did to it."""
    own = any(fx.THIS in fx.terms(each.cards) for each in fx.find(fx.Summoned, effect.triggers))
    for grant in fx.find(fx.Grant, effect.body) if own and effect.kind == "continuous" else ():
        # An effect that it gained to activate matters only on a line that uses it.
        lent = grant.ability.effects if isinstance(grant.ability, fx.Lends) else ()
        if grant.lasts == "stay" and not (lent and all(each.is_activated for each in lent)):
            yield fx.UnknownAbility(fx.bearings_of(grant), fx.THIS)


def _figures_in(board: Board, battle: Battle) -> Iterator[tuple[Card, Stat]]:
    attacker = board.cards[battle.attacker]
    yield attacker, "def" if attacks_with_def(board, attacker) else "atk"
    if battle.target:
        target = board.cards[battle.target]
        yield target, "def" if target.position in DEFENDING else "atk"
