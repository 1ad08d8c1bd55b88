"""The moments at which one more effect could be used, and what stands against each effect of a card at each."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events.words import Timing
from projections.desk.desk import Desk
from projections.desk.floor import situation as said
from projections.desk.floor.forms import Offer
from projections.desk.floor.offers import can_be_answered
from projections.desk.floor.order import Episode
from projections.desk.floor.picks import explained
from projections.desk.floor.playing import Played, look, play
from projections.desk.floor.questions import Question, as_this_effect, one, untold_counts
from projections.desk.floor.retelling import TIMINGS
from projections.desk.floor.situation import Change, changed
from projections.desk.floor.statements import PRINTED
from projections.desk.floor.verdict import place_of
from projections.judges.log.hearing import Hearing
from projections.judges.log.openings import NEVER_MET
from projections.model import wording
from projections.model.verdicts import Objection
from projections.rules.ygo.activation import step_of


class Moment(Struct, frozen=True):
    words: str
    use: said.Uses
    # What already answers the link that this would answer, and so comes to answer this.
    later: tuple[int, ...] = ()

    def taking(self, situation: said.Situation, use: said.Uses) -> tuple[Change, ...]:
        new = len(situation.said)
        return (Change(use), *(Change(replace(situation.said[at], responds_to=new), at) for at in self.later))


class EffectOffer(Struct, frozen=True):
    """One printed effect. `ways` are the moments at which it can be used, the likeliest first."""

    text: str
    # Such as "Effect 2, bullet 1".
    heading: str
    ways: list[Offer]
    # With no such moment: why not, and under which rule.
    objection: Objection | None
    # The remaining moments, and the question whether its trigger is met.
    others: list[Offer]


def moments(played: Played, card: str, to: int | None) -> list[Moment]:
    """In answer to the play or the link at the place `to`, or else after all that has been said."""
    use = said.Uses(card, number=0)
    episodes = [each for each in played.episodes if _is_a_play(played, each.at)]
    episode = next((each for each in episodes if to in (each.at, *each.links)), None)
    episode = episode if episode and to is not None and can_be_answered(played, to) else None
    if episode and to is not None and to in episode.links:
        return [_as_a_link(played, episode, use, to)]
    if not (episode or episodes):
        return [Moment("Use it", use)]
    found = list(_answers(played, episode or episodes[-1], use))
    return found if episode and found else [*found, Moment("After that" if found else "Use it", use)]


def _is_a_play(played: Played, at: int) -> bool:
    each = played.situation.said[at]
    return not (getattr(each, "trigger", "") or (at in played.refused and isinstance(each, said.Attacks)))


def _as_a_link(played: Played, episode: Episode, use: said.Uses, link: int) -> Moment:
    chain = next(each for each in episode.chains if link in each)
    answered = played.all(said.Uses)[link].card
    words = f"In response to {played.board.name(answered)}"
    return Moment(words, replace(use, responds_to=link), tuple(chain[chain.index(link) + 1 :][:1]))


def _answers(played: Played, episode: Episode, use: said.Uses) -> Iterator[Moment]:
    play_, uses = played.situation.said[episode.at], played.all(said.Uses)
    last = episode.chains[-1] if episode.chains else []
    links = [at for at in last if at not in played.refused and not (uses[at].trigger or uses[at].lingering)]
    if links and played.game.has_chains:
        yield replace(_as_a_link(played, episode, use, links[-1]), later=())
    use = replace(use, responds_to=episode.at, apart=bool(last))
    if isinstance(play_, said.Attacks):
        timings: tuple[Timing, ...] = get_args(Timing) if played.game.has_damage_step else ("declaration", "end")
        reached = uses[links[0]].when if links and links[0] == last[0] else "declaration"
        for when in timings[timings.index(reached) if reached in timings else 0 :]:
            again = "In a new chain " * (bool(links) and when == reached and played.game.has_chains)
            yield Moment(wording.sentence_case(again + TIMINGS[when]), replace(use, when=when))
    elif isinstance(play_, said.Summons) and played.game.has_chains and not links:
        yield Moment("In response to the Summon", use)
        yield Moment("As it would be Summoned", replace(use, when="attempt"))


def effect_offers(desk: Desk, played: Played, table: ev.Match | None, card: str, to: int | None) -> list[EffectOffer]:
    """Those that can be used now come first."""
    situation, found = played.situation, moments(played, card, to)
    effects = played.board.cards[card].effects
    if not any(each.attempted for each in fx.find(fx.Summoned, effects)) and not fx.is_unread(effects):
        found = [each for each in found if each.use.when != "attempt"]
    looked = situation
    for moment in found:
        looked = changed(looked, moment.taking(looked, moment.use))
    heard: dict[tuple[object, ...], list[tuple[Moment, Hearing]]] = {}
    for moment, hearings in zip(found, look(desk, played, looked, table), strict=True):
        for hearing in hearings:
            effect = hearing.effect
            heard.setdefault((effect.text, effect.number, effect.option), []).append((moment, hearing))
    offers = [_offer(played, card, pairs) for pairs in heard.values()]
    if not played.episodes and played.turn_is_guessed and not all(each.ways for each in offers):
        offers = list(_in_either_turn(desk, played, table, card, offers))
    return sorted(offers, key=lambda each: not each.ways)


def _in_either_turn(
    desk: Desk, played: Played, table: ev.Match | None, card: str, offers: list[EffectOffer]
) -> Iterator[EffectOffer]:
    """Nothing has shown whose turn it is yet, so an effect that is for the opponent's turn is offered too."""
    turn = Change(turn=(seat := 1 - played.board.cards[card].controller))
    then = effect_offers(desk, play(desk, changed(played.situation, [turn]), table), table, card, None)
    theirs = {each.heading: each for each in then if each.ways}
    for offer in offers:
        if offer.ways or offer.heading not in theirs:
            yield offer
        else:
            way = Offer(f"Use it in {played.board.player(seat)}'s turn", (turn, *theirs[offer.heading].ways[0].changes))
            yield replace(
                offer,
                ways=[way],
                objection=None,
                others=[replace(offer.others[0], words="Ask about its own player's turn")],
            )


def on_mandatory_effects(desk: Desk, played: Played, table: ev.Match | None) -> Iterator[Question]:
    """One that was set off could turn the verdict round, so it is not left out unless the judge says so."""
    passed = {(each.card, each.nth) for each in played.all(said.Passes).values()}
    for watch in played.unused_triggers:
        effects, at = played.board.cards[watch.card].effects, place_of(played, watch.event)
        nth = next((n for n, each in enumerate(effects) if each.text == watch.effect.text), 0)
        if (watch.card, nth) in passed:
            continue
        episode = next((each.at for each in played.episodes if at in (each.at, *each.links)), None)
        to = episode if episode in played.all(said.Attacks) else None
        own = (each for each in effect_offers(desk, played, table, watch.card, to) if each.text == watch.effect.text)
        offers = [replace(each.ways[0], words="Use it") for each in own if each.ways]
        offers.append(one("Leave it out of this call", said.Passes(watch.card, nth)))
        yield Question("This effect is mandatory, and has been set off.", watch.card, watch.effect.text, tuple(offers))


def _offer(played: Played, card: str, pairs: list[tuple[Moment, Hearing]]) -> EffectOffer:
    effect, cites = pairs[0][1].effect, played.game.cites
    lacks_a_count = any(untold_counts(played, played.board.cards[card], effect))

    def objections(hearing: Hearing) -> list[Objection]:
        """The judge is asked for materials and counters once the effect has been picked."""
        return [each for each in hearing.objections if not (lacks_a_count and each.rule == cites.condition)]

    def offer(moment: Moment, words: str = "", note: str = "", **more: object) -> Offer:
        use = replace(as_this_effect(played, moment.use, effect), **more)
        return Offer(words or moment.words, moment.taking(played.situation, use), note=note)

    allowed = [moment for moment, hearing in pairs if not objections(hearing)]
    # A trigger is used at the first moment at which it can be, and other effects mostly before the Damage Step.
    usual = [each for each in allowed if each.use.when == "declaration" or each.use.responds_to is None]
    ways = (
        allowed[:1] if effect.triggers or not usual else [*allowed[:1], *(each for each in usual if each != allowed[0])]
    )
    closest, hearing = min(pairs, key=lambda pair: _how_far_off(effect, pair[0], objections(pair[1])))
    others = [
        offer(moment, note=wording.sentence(no[0].why) if (no := objections(each)) else "")
        for moment, each in pairs
        if moment not in ways and (ways or moment != closest)
    ]
    if not ways:
        others = [
            offer(closest, "Rule that it cannot"),
            offer(closest, "It can: the judge allows it", allowed=True),
            *others,
        ]
    if effect.triggers and effect.number:
        ask = Moment("", said.Uses(card))
        others.append(offer(ask, "Only ask whether its trigger is met", trigger=PRINTED, option=None))
    bullets = next(
        fx.find(fx.Bullets, [each for each in played.board.cards[card].effects if each.number == effect.number]), None
    )
    bullet = bullets.options[effect.option - 1].text if bullets and effect.option else ""
    text = (
        f"● {bullet.removeprefix('●').strip()}"
        if bullet
        else effect.text + f" (bullet {effect.option})" * bool(effect.option)
    )
    heading = (
        f"Effect {effect.number}" + f", bullet {effect.option}" * bool(effect.option) if effect.number else "Its play"
    )
    objection = None if ways else explained(objections(hearing)[0], hearing, played.game)
    return EffectOffer(text or "Play it face-up.", heading, list(map(offer, ways)), objection, others)


def _how_far_off(effect: fx.Effect, moment: Moment, objections: list[Objection]) -> tuple[bool, int, bool]:
    """The moment that an effect is meant for gives the reason that the players want to hear."""
    is_its_step = moment.use.when == (step_of(effect) or "declaration")
    return not is_its_step, len(objections), any(each.why in NEVER_MET for each in objections)
