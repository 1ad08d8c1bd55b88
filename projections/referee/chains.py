"""Plays an `effect` line, or builds a chain and resolves it from its last link."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.actions import negations_in
from projections.referee.names import name_of
from projections.referee.resolution import Resolution
from projections.referee.scribe import Scribe
from projections.referee.settling import settle
from projections.referee.steps import StepRunner
from projections.rules.outlook import Outlook
from projections.rules.ygo.activation import is_for_a_main_phase
from projections.rules.ygo.chains import is_spent_by_resolving

_NOTHING = fx.Effect(kind="card")


def resolve(scribe: Scribe, stated: st.Use | st.Chain) -> None:
    """No Rule Effect or game mechanic is checked in the middle of an effect, or while a chain is being built."""
    plays = [step for step in stated.answers if isinstance(step, fx.Move | fx.ChangePosition)]
    activated = {card for step in plays if getattr(step, "how", "") == "activate" for card in fx.ids_in(step.cards)}
    negations = negations_in(stated, lambda card: scribe.board.cards[card].printed)
    opposed = {card for card, what in negations if what == "activation" or card in activated}
    if not stated.answers:
        _reach_a_main_phase(scribe, stated)
    elif any(use.printed for use in fx.find(st.Use, stated)):
        # What stands under a Summon comes before that succeeds.
        opposed.update(card for step in stated.answers if isinstance(step, fx.Summon) for card in fx.ids_in(step.cards))
    for step in stated.answers:
        if isinstance(step, fx.Move | fx.Summon) and opposed.intersection(fx.ids_in(step.cards)):
            step = replace(step, waits=True)
        take_alone(scribe, step)
    if isinstance(stated, st.Use):
        if use := heard(scribe, stated):
            use.resolve()
            if use.is_printed and use.card.printed.kind == "event" and use.effect.kind == "card":
                _discard_event(scribe, use)
            settle(scribe)
        if stated.answers and any(scribe.board.cards[card].waiting for card in opposed):
            # The negation failed, and the log need not have an effect line for that card.
            scribe.write(ev.ChainEnded())
        _clear_away(scribe, [use] if use else [])
        return
    if not stated.links:
        raise Mistake("the chain has no links", "Indent an 'effect CARD' line under it for each link")
    links: list[Resolution] = []
    for each in stated.links:
        if link := heard(scribe, each):
            links.append(link.activated(len(links) + 1))
    for link in reversed(links):
        link.resolve()
        settle(scribe)
    scribe.line = stated.line
    scribe.write(ev.ChainEnded())
    _clear_away(scribe, links)


def _reach_a_main_phase(scribe: Scribe, stated: st.Use | st.Chain) -> None:
    """A log need not say that a phase is over: an effect that needs a Main Phase shows it."""
    judge, use = scribe.judge, next(fx.find(st.Use, stated), None)
    if not (scribe.rules.game.has_chains and judge.phases.may_be_in_a_main_phase()):
        return
    hearings = judge.effect_lines.hear(use) if use and use.printed == "effect" and not use.lingering else []
    if hearings and all(
        is_for_a_main_phase(each.effect) and each.outlook.player == scribe.board.turn_player for each in hearings
    ):
        scribe.write(ev.PhaseStarted("main-2" if "battle" in judge.turns.phases else "main-1"))
        settle(scribe)


def take_alone(scribe: Scribe, step: fx.AnyStep) -> None:
    StepRunner(scribe, Outlook(scribe.board, None, scribe.board.turn_player or 0, {}, {})).take(step)


def heard(scribe: Scribe, use: st.Use) -> Resolution | None:
    """None for a printed effect that cannot be activated."""
    card, scribe.line = scribe.board.cards[use.card], use.line
    if scribe.onlooker and scribe.onlooker.only_looks(use):
        return None
    outlook = Outlook(
        scribe.board, card, card.controller if use.player is None else use.player, {}, {}, len(scribe.entries)
    )
    if use.printed != "effect":
        if use.effect and not any(fx.find(fx.Choice, use.effect)):
            outlook.names[fx.THAT] = use.chosen
        return Resolution(scribe, use, use.effect or _NOTHING, outlook)
    hearings = scribe.judge.effect_lines.hear(use)
    if scribe.onlooker:
        scribe.onlooker.activating(use, hearings)
    if not hearings and (use.number or use.option) and (numbers := [e.number for e in card.effects if e.is_activated]):
        what = "bullet" if use.option and use.number in (None, *numbers) else "effect to use"
        raise Mistake(f"{name_of(card)} has no such {what}", "'cards show' numbers its effects and their bullets")
    if len(hearings) != 1:
        texts = [each.effect.text for each in hearings] or [each.text for each in card.effects] or ["It has no effect."]
        return Resolution(scribe, use, _NOTHING, outlook, fx.distinct(filter(None, texts)))
    (hearing,) = hearings
    if hearing.objections and not use.trusted:
        scribe.write(ev.ActivationRefused(card.id), stated=True)
        return None
    unsure = (hearing.effect.text,) if hearing.effect.text and not (hearing.sure or use.trusted) else ()
    return Resolution(scribe, use, hearing.effect, hearing.outlook, unsure)


def _discard_event(scribe: Scribe, use: Resolution) -> None:
    """Unless its own effect has put it somewhere."""
    if use.card.arrived <= use.activated_at and use.card.zone != "trash":
        scribe.send(use.card, "trash", "spent")


def _clear_away(scribe: Scribe, links: list[Resolution]) -> None:
    """A Spell or Trap that does not stay on the field goes to the Graveyard when its chain ends."""
    spent = [
        each.card
        for each in links
        if each.is_printed and each.effect.kind == "card" and is_spent_by_resolving(each.card)
    ]
    for card in (card for card in spent if not (card.face_down or card.equipped_to)):
        scribe.send(card, "graveyard", "spent")
    if spent:
        settle(scribe)
