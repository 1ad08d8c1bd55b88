"""What an effect waits for."""

from ledger.events import effects as fx
from projections.reports.effect_words import terms
from projections.reports.effect_words.selectors import phrase, some, state
from projections.reports.effect_words.terms import listed, spaced
from projections.reports.effect_words.voice import Voice, not_understood, tells

_CAUSES = {"battle": "battle", "effect": "card effect", "rule": "a rule"}
_DEEDS = {"destroy": "destroying", "summon": "Special Summoning", "search": "adding from the Deck to the hand"}
_DEEDS |= {"mill": "sending from the Deck to the Graveyard", "banish": "banishing", "damage": "inflicting damage"}
_DEEDS |= {"negate": "negating", "draw": "drawing", "leave-graveyard": "moving out of the Graveyard"}
_DEEDS |= {"recover": "adding from the Graveyard to the hand", "recycle": "returning from the Graveyard to a Deck"}
_PURPOSES = {"cost": "to activate", "material": "to Summon"}
MOVED = {"move": "moved", "draw": "drawn", "summon": "Summoned", "set": "Set", "activate": "activated"}
MOVED |= {"destroy": "destroyed", "send": "sent", "tribute": "Tributed", "discard": "discarded", "banish": "banished"}
MOVED |= {"banish-briefly": "banished", "return": "returned", "material": "used as material", "detach": "detached"}
MOVED |= {"cost": "paid as a cost", "shuffle": "shuffled"}
_OCCASIONS = {"later-play": "a play after a battle", "phase": "a change of phase", "effect": "an effect"}


def happening(say: Voice, trigger: fx.Trigger, word: str = "when") -> str:
    """A moment brings its own opening word."""
    return say(trigger) if isinstance(trigger, fx.Moment | fx.UnknownTrigger) else f"{word} {say(trigger)}"


def occasion(say: Voice, key: fx.Occasion) -> str:
    return say.game.occasions.get(key) or _OCCASIONS.get(key) or f"a {key.replace('summon', 'Summon')}"


def _subject(say: Voice, cards: fx.Selector) -> str:
    rest = fx.both(*(each for each in fx.terms(cards) if each != fx.THIS))
    return f"this card, while {state(say, rest)}," if rest not in (cards, fx.ANY) else some(say, cards)


@tells(fx.Moved)
def _moved(say: Voice, moved: fx.Moved) -> str:
    piles = [say.game.field if each == "field" else f"the {say.place(each)}" for each in moved.to if each != "away"]
    ways = listed((MOVED.get(each, "moved") for each in moved.how), "or")
    to, is_away = f"to {listed(piles, 'or')}" * bool(piles), "away" in moved.to
    move = spaced(f"is {ways}" if ways else "goes" * bool(piles), to)
    move = listed(filter(None, (move, f"leaves {say.game.field}" * is_away)), "or" if piles else "and")
    # That an effect is a card's goes without saying.
    source = (moved.source or fx.ANY) if moved.purpose else None if moved.source == fx.ANY else moved.source
    because = _PURPOSES.get(moved.purpose or "", "with" if moved.by == ("battle",) else "because of")
    cause = spaced(
        f"by {listed((_CAUSES[each] for each in moved.by), 'or')}" * bool(moved.by),
        source and f"{because} {some(say, source)}",
        "because of your opponent" * moved.by_opponent,
    )
    if moved.destroyed:
        return spaced(_subject(say, moved.cards), "is destroyed", cause, move and f"and {move}")
    return spaced(_subject(say, moved.cards), move or "is moved", cause)


@tells(fx.Summoned)
def _summoned(say: Voice, summon: fx.Summoned) -> str:
    happens = spaced("would be" if summon.attempted else "is", terms.summoned(summon.ways))
    return spaced(
        _subject(say, summon.cards),
        happens if summon.ways else say.game.enters or happens,
        f"by {say.player(summon.player)}" * (summon.player != "both"),
        summon.source and f"by the effect of {some(say, summon.source)}",
    )


@tells(fx.Activation)
def _activation(say: Voice, activation: fx.Activation) -> str:
    cards, upon = some(say, activation.cards), activation.upon
    either = "a card or effect" if activation.cards == fx.ANY else f"{cards}, or its effect"
    deeds = listed((_DEEDS[each] for each in activation.includes), "or")
    count = "a" if activation.least == 1 else f"{activation.least} or more"
    return spaced(
        say.does(activation.player, say.word("activate"), "either player"),
        {"card": cards, "effect": f"the effect of {cards}", None: either}[activation.what],
        deeds and f"that {'is bound to include' if activation.surely else 'includes'} {deeds}",
        upon and phrase(say, upon, count, plural=activation.least != 1),
        activation.targets and f", targeting {some(say, activation.targets)}",
        ", and it has resolved" * activation.resolved,
    )


@tells(fx.AttackMade)
def _attack(say: Voice, attack: fx.AttackMade) -> str:
    attacker, attacked = f"the attacking {say.game.fighter}", f"the attacked {say.game.fighter}"
    say.called[fx.THAT], say.called[fx.CAUSE] = (
        (attacked, attacker) if attack.about_the_target else (attacker, attacked)
    )
    return spaced(
        f"a {say.game.fighter}" if attack.attacker == fx.ANY else _subject(say, attack.attacker),
        "declares a direct attack" if attack.direct else "declares an attack",
        attack.target and f"on {some(say, attack.target)}",
    )


@tells(fx.Damaged)
def _damaged(say: Voice, hit: fx.Damaged) -> str:
    player = "both" if hit.player is None else hit.player
    takes = f"{_subject(say, hit.cards)} takes" if hit.cards else say.does(player, "take", "either player")
    return spaced(takes, listed(hit.by, "or"), "damage", hit.source and f"from {some(say, hit.source)}")


@tells(fx.Moment)
def _moment(say: Voice, moment: fx.Moment) -> str:
    whose = "the" if moment.whose == "both" else say.whose(moment.whose)
    if moment.step:
        return spaced(say.word(terms.TIMINGS[moment.step]), f"in {whose} turn" * (moment.whose != "both"))
    return spaced(
        f"at the {moment.edge} of" if moment.edge else "during",
        whose,
        {1: "", 2: "2nd", 3: "3rd"}.get(moment.nth, f"{moment.nth}th"),
        f"{moment.phase.title()} Phase",
        "after this turn" * moment.later_turn,
    )


@tells(fx.Turned)
def _turned(say: Voice, turned: fx.Turned) -> str:
    happens = "is flipped face-up" if turned.flipped else say.word("changes its position")
    return f"{_subject(say, turned.cards)} {happens}"


@tells(fx.UnknownTrigger)
def _unknown(say: Voice, trigger: fx.UnknownTrigger) -> str:
    after = listed((occasion(say, each) for each in trigger.after), "or")
    return spaced(after and f"after {after}", not_understood(trigger.words or "when"))
