"""Why a card of an engine's replay was destroyed. The facts check the engine's cause, and never overrule it."""

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events.words import GONE, Cause
from projections.judges.edopro.suspects import Suspect
from projections.model import wording
from projections.model.board import Board
from projections.model.card import Card, CardRef
from projections.model.verdicts import CardVerdict, Reason
from projections.rules.ygo import battle, destruction, mechanics, special_cases

CAUSES = {"battle": "by battle", "effect": "by an effect", "rule": "by a game mechanic"}
# Where a card that an effect destroys can go.
_AFTER_DESTRUCTION = ("graveyard", "banished", "extra", GONE)


class Scene(Struct, gc=False):
    """What the facts say as a card leaves, before the engine's word on it is read."""

    event: int
    # It lost a battle and leaves when losers do; or it lost one and leaves during a chain.
    by_battle: CardVerdict | None = None
    lost_to: CardRef | None = None
    # It battled, and the figures say that it stays.
    held: Reason | None = None
    # It is battling, whatever the figures say.
    in_battle: Reason | None = None
    by_lost_equip: CardVerdict | None = None

    def derived(self) -> CardVerdict | None:
        for verdict in (self.by_battle, self.by_lost_equip):
            if verdict and verdict.basis == "derived":
                return verdict
        return None


def could_be_destruction(move: ev.CardMoved) -> bool:
    """Whether a move that is not called a destruction looks just like one."""
    returned = move.to == "extra" and move.position != "face-up"
    return move.how in ("send", "rule", "spent") and move.to in _AFTER_DESTRUCTION and not returned


def lost_equip_verdict(board: Board, card: Card, monster: str, lost: int, *, link_is_live: bool) -> CardVerdict:
    host = board.cards[monster]
    # One effect can destroy a monster and its equip together, and the moves then look the same.
    together = link_is_live and host.zone in _AFTER_DESTRUCTION and host.arrived_by not in ("tribute", "material")
    verdict = mechanics.lost_equip(board, host, card.equipped_at, lost, "recorded" if together else "derived")
    doubt = Reason(lost, "an effect was resolving, so the moves alone do not show that it spared this card")
    return replace(verdict, sign="equip", reasons=verdict.reasons + (doubt,) * together)


def from_the_facts(scene: Scene, claim: tuple[Cause, ...], word: tuple[Reason, ...]) -> CardVerdict | None:
    """The verdict that the facts give, if the engine agrees with it. `word` is the engine's."""
    for verdict in (scene.derived(), scene.by_battle, scene.by_lost_equip):
        if verdict and (not claim or (verdict.by in claim and (verdict.basis == "derived" or "effect" not in claim))):
            return verdict if verdict.basis == "derived" else replace(verdict, reasons=(*verdict.reasons, *word))
    return None


def by_mechanic(scene: Scene, word: tuple[Reason, ...], *, maintenance: bool) -> CardVerdict:
    if maintenance:
        unpaid = Reason(scene.event - 1, "the engine gives a cost outside any chain as the cause, as for unpaid upkeep")
        return on_its_word("rule", mechanics.MAINTENANCE, unpaid)
    untold = Reason(scene.event, "the replay does not say which game mechanic")
    return on_its_word("rule", mechanics.MECHANIC, *word, untold)


def on_its_word(by: Cause | None, rule: str, *reasons: Reason) -> CardVerdict:
    return CardVerdict(by or "unknown", rule, reasons, basis="recorded", sign="engine")


def by_a_foe_that_left(board: Board, foe: Card, player: int, attack: int, word: tuple[Reason, ...]) -> CardVerdict:
    """The engine calculates a battle with the last figures of a monster that leaves just then."""
    name = board.name(foe.id, shown=True)
    left = Reason(foe.arrived, f"{name} left in the Damage Step, so the replay does not show the figures")
    verdict = on_its_word("battle", battle.LOWER_ATK, Reason(attack, f"it battled {name}"), left, *word)
    return replace(verdict, sources=(foe.id,), player=player)


def by_effect(board: Board, scene: Scene, suspects: list[Suspect], unnamed: tuple[Reason, ...]) -> CardVerdict:
    """`unnamed` is what can be said if no one card is credited."""
    if len(suspects) == 1:
        (one,) = suspects
        verdict = replace(destruction.by_effect(one.card, one.player, *one.reasons, basis="inferred"), sign=one.sign)
    elif suspects:
        names = wording.listing((board.name(each.card, shown=True) for each in suspects), "or")
        either = Reason(scene.event, f"it could be the effect of {names}, so no card is credited")
        verdict = on_its_word("effect", destruction.BY_EFFECT, *(r for each in suspects for r in each.reasons), either)
        verdict = replace(verdict, candidates=tuple(each.card for each in suspects))
    else:
        untold = Reason(scene.event, "nothing in the replay shows which card's effect it was")
        verdict = on_its_word("effect", destruction.BY_EFFECT, *unnamed, untold)
    if scene.lost_to and scene.in_battle:
        early = Reason(scene.event, "it left before the end of the Damage Step")
        return battle.effect_in_battle(verdict, scene.in_battle, *verdict.reasons, early, lost_to=scene.lost_to)
    return battle.effect_in_battle(verdict, scene.in_battle, *verdict.reasons) if scene.in_battle else verdict


def as_substitute(board: Board, event: int, suspects: list[Suspect]) -> CardVerdict:
    verdict = by_effect(board, Scene(event), suspects, ())
    instead = Reason(event - 1, "the engine says that it was destroyed in place of another card")
    return replace(verdict, rule=special_cases.SUBSTITUTION, reasons=(instead, *verdict.reasons))


def worded(claim: tuple[Cause, ...]) -> str:
    return " or ".join(CAUSES[cause] for cause in claim)
