"""Lists each unread sentence that could change this audit, and marks the verdicts after it as uncertain."""

from collections.abc import Iterable, Iterator

from ledger import events as ev
from ledger.events.sentences import WHEN_USED, Bearing, Occasion, Sentence, playable, resolving, values_in
from ledger.events.statements import Effect
from ledger.events.words import FIELD, Stat
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.judges.log.requirements import Requirements
from projections.model.board import Battle, Board
from projections.model.card import Card
from projections.model.verdicts import MISSING
from projections.rules.unread import Decision, Doubt, could_change, figures_asked, missing_figures
from projections.rules.ygo.battle import DEFENDING
from projections.rules.ygo.chains import stays_on_the_field
from projections.rules.ygo.moves import attacks_with_def


class UnreadText(Observer):
    progress: LogProgress
    required: Requirements
    doubts: list[Doubt] = []
    # Those that wait for something to happen first.
    waiting: list[Doubt] = []
    # The last event before this action, and how many findings came before it or have been dealt with.
    began: int = 0
    findings_seen: int = 0
    has_battled: bool = False

    def note(self, card: str, text: str) -> None:
        self.notes.uncertain_after(self.began)
        self.notes.doubt(card, text)

    def decide(self, bearings: tuple[Bearing, ...], cards: Iterable[str] = (), using: object = ()) -> None:
        board, cards, using = self.board, list(cards), (using, self.progress.statement)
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
                self.note(doubt.card, doubt.text)

    def _ask_for(self, figures: Iterable[tuple[Card, Stat]]) -> None:
        for card, stat in figures:
            if stat in missing_figures(self.board, card):
                self.note(card.id, MISSING[stat])

    def _happened(self, occasion: Occasion) -> None:
        for doubt in [each for each in self.waiting if each.unread.after == occasion and each.is_live(self.board)]:
            self.waiting.remove(doubt)
            self.doubts.append(doubt)
            if "anything" in doubt.unread.bears_on:
                self.note(doubt.card, doubt.text)

    def end_action(self) -> None:
        if not self.progress.setting_up:
            self.decide(())
        self.spare()
        self.began = self.notes.number

    def spare(self) -> None:
        """The board may have gone another way, so whatever is found from here on may be no mistake."""
        uncertain = self.board.game in self.notes.uncertain_from
        for finding in self.notes.findings[self.findings_seen :] if uncertain else ():
            if finding.severity == "error":
                finding.severity = "note"
                finding.message += " This is not certain, because some card text was not read."
        self.findings_seen = len(self.notes.findings)

    def _after_card_line(self, event: ev.CardDeclared) -> None:
        for sentence in event.sentences:
            for unread in sentence.unread:
                if not unread.trigger and not {"effect", "timing", "trigger"}.issuperset(unread.bears_on):
                    (self.waiting if unread.after else self.doubts).append(Doubt(event.card, sentence.text, unread))

    def _after_attack(self, event: ev.AttackDeclared) -> None:
        self._happened("battle")
        self._play_goes_on()

    def _after_battle(self, event: ev.BattleEnded) -> None:
        self.has_battled = True

    def _play_goes_on(self) -> None:
        if self.has_battled:
            self._happened("later-play")

    def _after_battle_step(self, event: ev.BattleStep) -> None:
        if event.step == "calculation" and (battle := self.board.battle):
            self._ask_for(_figures_in(self.board, battle))
            self.decide(("figures", "battle-damage"), filter(None, (battle.attacker, battle.target)))
            if self.required.marks:
                self.decide(("battle", "destination"), self.required.marks)

    def _after_falling_due(self, event: ev.DestroyAttempted | ev.RuleCheck) -> None:
        """Before any of the cards has left, as one of them may speak for the others."""
        for card, due in self.required.moves.items() if self.doubts else ():
            by_effect = due.verdict is not None and due.verdict.by == "effect"
            self.decide(("effect-destruction", "destination") if by_effect else ("destination",), (card,))

    def _before_move(self, move: ev.CardMoved) -> None:
        if move.to not in FIELD and move.how != "spent":
            self._happened("move")
            self.decide(("destination",), (move.card,))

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
            self.decide(("effect-damage",))

    def _after_choice(self, event: ev.Chosen) -> None:
        if event.saves:
            self.decide(("substitution",), (event.saves,))

    def _after_effect_start(self, effect: ev.EffectStarted) -> None:
        self._happened("effect")
        if effect.printed != "trigger":
            self._play_goes_on()
        self.decide(())
        if effect.printed == "effect":
            self._note_unplayed(effect.card, effect.chosen)

    def _after_skip(self, skip: ev.LinkSkipped) -> None:
        """A cost that was not read could have changed life, or taken the card away from what negated it."""
        for effect in values_in(self.progress.statement):
            if isinstance(effect, Effect) and effect.card == skip.card and effect.printed == "effect":
                sentences = self.board.cards[skip.card].printed.sentences
                if any(";" in each.text for each in resolving(sentences, effect.chosen) or sentences):
                    self._note_unplayed(skip.card, effect.chosen)
                for sentence in _costs_of_playing(self.board.cards[skip.card]):
                    self.note(skip.card, sentence.text)

    def _note_unplayed(self, key: str, chosen: tuple[str, ...]) -> None:
        card = self.board.cards[key]
        sentences = [each for each in card.printed.sentences if each.effect is not None]
        several = len({each.effect for each in sentences}) > 1
        # A Spell or Trap in a pile is not being activated. It has some other effect there.
        elsewhere = card.zone in ("graveyard", "banished") and card.entered <= self.progress.began
        if (several and elsewhere) or not playable(sentences, chosen):
            meant = sentences if several and elsewhere else resolving(sentences, chosen) or sentences
            unread = [each for each in meant if any("effect" in u.bears_on for u in each.unread)]
            for sentence in unread if unread and not several else meant:
                self.note(card.id, sentence.text)
        played = stays_on_the_field(card) and card.face_up_since > self.progress.began
        for sentence in _costs_of_playing(card) if played else _outside_its_effects(card):
            self.note(card.id, sentence.text)


def _costs_of_playing(card: Card) -> list[Sentence]:
    apart = (each for each in card.printed.sentences if each.effect is None)
    return [each for each in apart if any(unread.bears_on == ("effect",) for unread in each.unread)]


def _figures_in(board: Board, battle: Battle) -> Iterator[tuple[Card, Stat]]:
    attacker = board.cards[battle.attacker]
    yield attacker, "def" if attacks_with_def(board, attacker) else "atk"
    if battle.target:
        target = board.cards[battle.target]
        yield target, "def" if target.position in DEFENDING else "atk"


def _outside_its_effects(card: Card) -> list[Sentence]:
    """What a card may have done when it was used, although the reader took it for no part of an effect."""
    sentences = card.printed.sentences
    if all(each.effect is None for each in sentences):
        # Something was used, and nothing was read as an effect.
        unread = [each for each in sentences if any(u.bears_on != ("trigger",) for u in each.unread)]
        return unread or list(sentences)
    if card.printed.kind not in ("spell", "trap") or stays_on_the_field(card):
        return []
    # It does not stay on the field, so what is said to hold there is what it does as it resolves.
    return [
        each
        for each in sentences
        if each.effect is None
        and any(u.zones == ("field",) and not WHEN_USED.issuperset(u.bears_on) for u in each.unread)
    ]
