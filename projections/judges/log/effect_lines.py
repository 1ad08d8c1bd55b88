"""Works out which printed effect an `effect` line means, and whether it could be activated."""

from msgspec.structs import replace

from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.effects import Choice, Effect
from projections.judges.log.activations import Activations
from projections.judges.log.chains import Chains
from projections.judges.log.game_logic import GameLogic
from projections.judges.log.hearing import Hearing
from projections.judges.log.observer import Observer
from projections.judges.log.openings import Opening, Openings
from projections.judges.log.progress import LogProgress
from projections.model.card import Card
from projections.model.verdicts import Objection
from projections.rules.activation import ActivatedEffect, used_up
from projections.rules.outlook import Outlook
from projections.rules.usable import usable
from projections.rules.ygo import activation


class EffectLines(Observer):
    progress: LogProgress
    logic: GameLogic
    chains: Chains
    activations: Activations
    openings: Openings

    def hear(self, use: st.Use) -> list[Hearing]:
        """The likeliest effects: several if the line does not tell, or one with objections if none is allowed."""
        card = self.board.cards[use.card]
        effects = [use.effect] if use.effect else usable(card, use.number, use.option)
        heard = [self._hear(card, effect, use) for effect in effects]
        allowed = [each for each in heard if not each.objections] or (heard if use.trusted else [])
        closest = sorted(heard, key=_how_far_off)[:1]
        # An effect that has no use for the line's cards is not the one that was meant.
        if not allowed or (not use.trusted and closest[0].unused < min(each.unused for each in allowed)):
            return closest
        best = min(map(_unlikelihood, allowed))
        return [each for each in allowed if _unlikelihood(each) == best]

    def _hear(self, card: Card, effect: Effect, use: st.Use) -> Hearing:
        board, below = self.board, self._link_below()
        player = card.controller if use.player is None else use.player
        if not use.lingering and (tolls := activation.tolls(board, card, player)):
            effect = replace(effect, costs=(*tolls, *effect.costs))
        opening = self.openings.of(card, effect, below) if effect.triggers else Opening(True)
        outlook = Outlook(board, card, player, dict(opening.names), {fx.THAT: opening.amount}, board.number)
        objections = [] if use.lingering else self._objections(card, effect, outlook, opening, below)
        rules = self.notes.rules
        players = [each for each in fx.find(fx.PlayerIs, effect.condition) if outlook.holds(each) is False]
        asks = f": it asks for the Player card {' or '.join(each.name for each in players)}" if players else ""
        not_met = Objection(rules.game.cites.condition, f"its condition was not met{asks}")
        hearing = Hearing(effect, outlook, rules, objections, sure=opening.sure is not None, presumed=opening.presumed)
        hearing.waits_in_vain = any(fx.find(fx.Moved, effect.triggers)) and objections[:1] == [opening.objection]
        # A trigger's opening has looked at the condition already, and may have given a better reason than this.
        if not effect.triggers:
            hearing.require(outlook.holds(effect.condition), not_met)
        elif opening.sure is False and not opening.objection:
            hearing.objections.append(not_met)
        hearing.take_cards(use, below)
        if rules.game.has_chains:
            hearing.require_something_to_do(use)
        else:
            hearing.check_picks(use)
        return hearing

    def _objections(
        self, card: Card, effect: Effect, outlook: Outlook, opening: Opening, below: ActivatedEffect | None
    ) -> list[Objection]:
        """Those that do not depend on the cards that the line names. The first is the one that is reported."""
        board, player = self.board, outlook.player
        has_a_place = not (opening.anywhere or _waits_for_its_own_move(effect))
        chain = below.chain if below else board.number + 1
        checks = (
            self.logic.misplaced(card, effect, player) if has_a_place else None,
            opening.objection,
            *self.logic.untimely(card, effect, player, below),
            used_up(outlook, self.notes.rules, effect, self.activations.links, chain),
        )
        return [each for each in checks if each]

    def _link_below(self) -> ActivatedEffect | None:
        """The link that an effect would answer if it were activated now."""
        links = [each for each in self.chains.links if each.number or self._is_answered(each.card)]
        return self.activations.at(links[-1].event) if links and not self.chains.unwinding else None

    def _is_answered(self, card: str) -> bool:
        """An `activate` line need not have been followed by a chain."""
        return bool(getattr(self.progress.statement, "answers", ())) or self.board.cards[card].waiting


def _waits_for_its_own_move(effect: Effect) -> bool:
    """Such an effect is not checked for where its card is, only for how the card moved."""
    own = [isinstance(each, fx.Moved) and fx.THIS in fx.terms(each.cards) for each in effect.triggers]
    return bool(own) and all(own)


def _how_far_off(hearing: Hearing) -> tuple[bool, int, bool, bool, int]:
    """An effect that has only been used up was right for this moment, so it is likely the one that was meant."""
    return (
        any(no.rule == hearing.rules.game.cites.effect_place for no in hearing.objections),
        hearing.unused,
        hearing.presumed and not hearing.rules.game.has_chains,
        any(no.rule != activation.LIMIT for no in hearing.objections),
        len(hearing.objections),
    )


def _unlikelihood(hearing: Hearing) -> tuple[int, bool, bool, bool, bool]:
    """An effect that has just been set off is likelier than one that could be used at any time."""
    effect, card = hearing.effect, hearing.outlook.source
    lacks_targets = any(each.name not in hearing.outlook.names for each in fx.find(Choice, effect.targets))
    unplayed = card is not None and not card.is_a_fighter and card.is_hidden
    return (
        hearing.unused,
        lacks_targets,
        hearing.presumed,
        not (effect.triggers and hearing.sure),
        unplayed and effect.kind != "card",
    )
