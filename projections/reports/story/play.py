"""Sentences for games, turns, battles, effects and life."""

from ledger import events as ev
from projections.model import wording
from projections.reports.story.narrator import Narrator, Sentences

ENDINGS = {
    "life": " on life",
    "concession": " by concession",
    "time": " on time",
    "deck-out": " by deck out",
    "disconnect": " by disconnection",
    "penalty": " by penalty",
    "card": " by a card's effect",
}
_PHASES = {"main-1": "Main Phase 1", "main-2": "Main Phase 2"}
_STEPS = {
    "declaration": "The attack is declared",
    "start": "The Damage Step starts",
    "before-calculation": "Before damage calculation",
    "calculation": "Damage is calculated",
    "after-calculation": "After damage calculation",
    "end": "The Damage Step ends",
}
_MECHANICS = {
    "maintenance": "The maintenance cost of {} is not paid",
    "expired": "The effect that keeps {} on the field runs out",
    "loop": "{} is named as the cause of an infinite loop",
    "no-zone": "{} changes control, and there is no free zone for it",
    "no-zone-return": "{} is due back, and there is no free zone for it",
    "field-replaced": "A new Field Spell replaces {}",
    "card-ruling": "A card ruling applies to {}",
}
_MISSES = {
    "unaffected": "it is unaffected",
    "marked": "it has lost a battle",
    "absent": "it is not on the field",
    "left": "it has left its place",
    "changed": "it no longer fits the description",
    "face-down": "it has been turned face-down",
    "forbidden": "another card forbids that",
}
_STOPS = {
    "negated": "The attack is negated",
    "cannot-attack": "The attack stops: the attacker can no longer attack",
    "replay": "The attack is replayed, and does not go on against this target",
}
_SKIPS = {
    "activation": "its activation was negated",
    "effect": "it is negated",
    "absent": "its card has left the field",
}


def _game_started(tell: Narrator, event: ev.GameStarted) -> str:
    first, second = event.life
    return f"Game {tell.board.game} starts, at {first if first == second else f'{first} and {second}'} life"


def _game_ended(tell: Narrator, event: ev.GameEnded) -> str:
    if event.winner is None:
        return f"Game {tell.board.game} is a draw"
    return f"{tell.player(event.winner)} wins game {tell.board.game}{ENDINGS.get(event.how, '')}"


def _attack(tell: Narrator, event: ev.AttackDeclared) -> str:
    attacker, seat = tell.card(event.attacker), tell.board.cards[event.attacker].controller
    tell.seat = seat
    return f"{attacker} attacks {tell.card(event.target) if event.target else tell.player(1 - seat) + ' directly'}"


def _battle_step(tell: Narrator, event: ev.BattleStep) -> str:
    tell.minor = event.step != "calculation"
    return _STEPS[event.step]


def _activated(tell: Narrator, event: ev.Activated) -> str:
    link = f" (chain link {event.link})" if event.link else ""
    return f"{tell.player(event.player)} activates {tell.card(event.card)}{link}{_because(tell, event)}"


def _because(tell: Narrator, event: ev.Activated | ev.EffectStarted) -> str:
    if not (trigger := event.because):
        return ""
    subject = "it" if trigger.card == event.card else tell.card(trigger.card)
    return f", because {subject} was {wording.trigger(tell.board, trigger)}"


def _link_negated(tell: Narrator, event: ev.LinkNegated) -> str:
    return f"The {event.what} of {tell.card(event.card) if event.card else f'chain link {event.link}'} is negated"


def _targeted(tell: Narrator, event: ev.Targeted) -> str:
    cards = wording.listing(map(tell.card, event.cards)) or "nothing"
    if event.player is None:
        return f"Targeted: {cards}"
    return f"{tell.player(event.player)} {'points at' if tell.source.moved_by_hand else 'targets'} {cards}"


def _effect(tell: Narrator, event: ev.EffectStarted) -> str:
    tell.player(event.player)
    text = f"The effect of {tell.card(event.card)} resolves" + (f" (chain link {event.link})" if event.link else "")
    return text + _because(tell, event)


def _attempt(tell: Narrator, event: ev.DestroyAttempted) -> str:
    cards = wording.listing(map(tell.card, event.cards)) or "nothing"
    return f"{'Its cost is' if event.as_cost else 'It says'} to destroy {cards}"


def _mechanic(tell: Narrator, event: ev.MechanicInvoked) -> str:
    return _MECHANICS[event.mechanic].format(tell.card(event.card)) + (f": {event.ruling}" if event.ruling else "")


def _rule_check(tell: Narrator, event: ev.RuleCheck) -> str:
    return f"{tell.game.rule_checks} are checked" + f" again: round {event.round}" * (event.round > 1)


def _chosen(tell: Narrator, event: ev.Chosen) -> str:
    if tell.source.has_engine:
        return f"The engine takes {wording.listing(map(tell.card, event.cards))} in place of another card"
    if event.saves:
        saved, cards = tell.card(event.saves), wording.listing(map(tell.card, event.cards))
        return f"The player chooses to save {saved}" + (f" with {cards}" if cards else "")
    return f"The player picks {wording.listing(map(tell.card, event.cards))}"


def _ability_used(tell: Narrator, event: ev.AbilityUsed) -> str:
    to = "" if event.card is None else " to itself" if event.card == event.source else f" to {tell.card(event.card)}"
    return f"The ability of {tell.card(event.source, shown=True)} applies{to}"


def _life(tell: Narrator, event: ev.LifeChanged) -> str:
    player, left, amount = tell.player(event.player), tell.board.life[event.player], abs(event.amount)
    tell.amount = event.amount
    if event.why == "set":
        return f"{player} has {left} life"
    damage = {"battle": "battle damage", "effect": "effect damage", "damage": "damage"}.get(event.why)
    if damage and event.amount <= 0:
        return f"{player} takes {amount} {damage}, and has {left} life"
    verb = "gains" if event.amount > 0 else "pays" if event.why == "cost" else "loses"
    return f"{player} {verb} {amount} life, and has {left}"


def _phase(tell: Narrator, event: ev.PhaseStarted) -> str:
    """A replay has every phase, and a log only those that matter."""
    phase = _PHASES.get(event.phase) or f"{event.phase.title()} Phase"
    return phase if tell.source.written else tell.aside(phase)


SENTENCES: Sentences = {
    ev.GameStarted: _game_started,
    ev.GameEnded: _game_ended,
    ev.TurnStarted: lambda tell, e: f"Turn {e.number}: {tell.player(e.player)}",
    ev.PhaseStarted: _phase,
    ev.AttackDeclared: _attack,
    ev.BattleStep: _battle_step,
    ev.Marked: lambda tell, e: f"{tell.card(e.card)} loses the battle",
    ev.BattleEnded: lambda tell, e: tell.aside("The battle ends"),
    ev.Activated: _activated,
    ev.ActivationRefused: lambda tell, e: f"{tell.card(e.card, shown=True)} cannot be activated here",
    ev.Targeted: _targeted,
    ev.LinkNegated: _link_negated,
    ev.LinkSkipped: lambda tell, e: f"The effect of {tell.card(e.card, shown=True)} does nothing: {_SKIPS[e.why]}",
    ev.EffectWentOn: lambda tell, e: tell.aside("Then the effect goes on"),
    ev.AttackRedirected: lambda tell, e: f"The attack is now {f'on {tell.card(e.target)}' if e.target else 'direct'}",
    ev.AttackStopped: lambda tell, e: _STOPS[e.why],
    ev.EffectStarted: _effect,
    ev.EffectEnded: lambda tell, e: tell.aside("The effect ends"),
    ev.ChainEnded: lambda tell, e: tell.aside("The chain ends"),
    ev.DestroyAttempted: _attempt,
    ev.EffectMissed: lambda tell, e: f"The effect does not apply to {tell.card(e.card)}: {_MISSES[e.why]}",
    ev.MechanicInvoked: _mechanic,
    ev.RuleCheck: _rule_check,
    ev.Chosen: _chosen,
    ev.AbilityUsed: _ability_used,
    ev.ProtectionShown: lambda tell, e: f"The engine shows that {e.name or e.code} applies to this battle",
    ev.LifeChanged: _life,
}
