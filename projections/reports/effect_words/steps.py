"""What is done."""

from ledger.events import effects as fx
from projections.reports.effect_words import terms
from projections.reports.effect_words.abilities import applying, reach
from projections.reports.effect_words.amounts import so_many
from projections.reports.effect_words.selectors import every, phrase, some
from projections.reports.effect_words.terms import listed, spaced
from projections.reports.effect_words.triggers import MOVED, happening
from projections.reports.effect_words.voice import Voice, not_understood, tells

JOINTS = {"then": "then", "if-done": "and if you do", "after": "after that", "also": "also", "and": "and"}
JOINTS |= {"or-else": "or else"}
_DURATIONS = {
    "battle": "until the end of this battle",
    "turn": "until the end of this turn",
    "next-turn": "until the end of the next turn",
    "turn-after-next": "until the end of the turn after next",
    "your-next-turn": "until the end of your next turn",
    "opponents-next-turn": "until the end of your opponent's next turn",
    "stay": "from now on",
    "source": "while this card is face-up",
}
# These say where the card goes, unless it goes somewhere unusual.
_VERBS = {
    **{"tribute": ("Tribute", "graveyard"), "discard": ("discard", "graveyard"), "detach": ("detach", "graveyard")},
    **{"banish": ("banish", "banished"), "banish-briefly": ("temporarily banish", "banished"), "set": ("Set", None)},
    **{"destroy": ("destroy", "graveyard"), "draw": ("draw", "hand"), "activate": ("activate", None)},
}
_LIFE = {"gain": "gain", "cost": "pay", "lose": "lose"}
_NEGATED = {"summon": "the Summon of", "activation": "the activation of", "link": "the activated effect of"}
_DECIDED = {"coin": "toss a coin", "die": "roll a die", "declaration": "make a declaration"}
_DECIDED |= {"payment": "pay Resource, which is not audited"}


def doing(say: Voice, step: fx.AnyStep) -> str:
    """Later words can then refer to it, and to the cards that it picked."""
    words = say(step)
    if step.actor is not None:
        words = f"make {say.player(step.actor)} {words}"
    cards = getattr(step, "cards", None)
    how = "destroy" if isinstance(step, fx.Destroy) else getattr(step, "how", "")
    done = say.word(MOVED.get(how, "")) if isinstance(step, fx.Move | fx.Destroy) else None
    if done and isinstance(cards, fx.Choice) and say.called[cards.name].startswith("the chosen"):
        say.called[cards.name] = f"the card{'s' * (cards.most != 1)} {done} earlier"
    if step.name:
        say.done[step.name] = words
        made = "the Token" if isinstance(step, fx.MakeToken) else f"the cards {done or 'affected'} earlier"
        say.called[step.name] = say.called[cards.name] if isinstance(cards, fx.Choice) else made
    return words


def _within(say: Voice, step: fx.AnyStep) -> str:
    """Brackets show how far a "may" or an "if" reaches."""
    return f"({doing(say, step)})" if isinstance(step, fx.Sequence) and step.steps[1:] else doing(say, step)


def _destination(say: Voice, move: fx.Move) -> str:
    whose, place = "the" if move.side is None else say.whose(move.side), say.place(move.to or "field")
    if place.endswith("square"):
        return spaced("to a", place, f"on {whose} side" * (move.side not in (None, "you")))
    return f"to {whose} {place}"


def _position(position: str | None) -> str:
    words = terms.POSITIONS.get(position or "", "")
    return words if words.startswith("face") or not words else f"in {words}"


@tells(fx.Move)
def _move(say: Voice, move: fx.Move) -> str:
    cards = every(say, move.cards, "from")
    if move.how == "control" and move.side == "you":
        return f"take control of {cards}"
    if move.how == "control":
        return (
            f"swap control of {cards}" if move.side is None else f"give control of {cards} to {say.player(move.side)}"
        )
    if move.host:
        return f"attach {cards} to {some(say, move.host)} as {say.game.material}"
    if move.how in _VERBS:
        verb, usual = _VERBS[move.how]
        is_usual = move.to in (usual, None) and move.side in (None, "you")
        position = "" if move.how == "set" else _position(move.position)
        return spaced(verb, cards, "" if is_usual else _destination(say, move), position)
    from_a_pile = move.to == "hand" and move.how == "move"
    verb = "add" if from_a_pile else move.how if move.how in ("return", "shuffle", "move") else "send"
    return spaced(verb, cards, _destination(say, move), _position(move.position))


def _stats(say: Voice, stats: fx.Stats) -> str:
    level = "" if stats.level is None else f"Level {say(stats.level)}"
    said = (*map(terms.tag, stats.tags), level, f"ATK {say(stats.atk)}", f"DEF {say(stats.defense)}")
    return f"({', '.join(filter(None, said))})"


@tells(fx.Summon)
def _summon(say: Voice, summon: fx.Summon) -> str:
    summoning = spaced(terms.titled(summon.way or ""), "Summon")
    return spaced(
        "play" if summon.way == "played" else "bring in" if say.game.enters else summoning,
        every(say, summon.cards, "from"),
        summon.stats and f"as a monster {_stats(say, summon.stats)}",
        _destination(say, summon) * bool(summon.to or summon.side not in (None, "you")),
        _position(summon.position),
        ", ignoring its Summoning conditions" * summon.regardless,
        summon.materials and f"(for its materials, {doing(say, summon.materials)})",
    )


@tells(fx.MakeToken)
def _token(say: Voice, made: fx.MakeToken) -> str:
    return spaced(
        "Special Summon",
        so_many(say, made.count, f'"{made.token}"'),
        _stats(say, made.stats),
        f"to {say.whose(made.side)} field" * (made.side != "you"),
        _position(made.position),
    )


@tells(fx.Destroy)
def _destroy(say: Voice, destroy: fx.Destroy) -> str:
    to = destroy.to and f"(it goes to the {say.place(destroy.to)})"
    return spaced("destroy", every(say, destroy.cards), "in the Deck" * destroy.from_deck, to)


@tells(fx.ChangePosition)
def _change_position(say: Voice, change: fx.ChangePosition) -> str:
    cards = every(say, change.cards)
    if change.position in (None, "face-up", "set"):
        return f"turn {cards} {'face-down' if change.position == 'set' else 'face-up'}"
    return f"change {cards} to {terms.POSITIONS.get(change.position, 'its other battle position')}"


@tells(fx.Damage)
def _damage(say: Voice, damage: fx.Damage) -> str:
    takers = [every(say, damage.cards)] if damage.cards else []
    takers += [] if damage.player is None else [say.player(damage.player)]
    to = "shared among" if damage.shared else "to"
    return f"{say.word('inflict')} {so_many(say, damage.amount, 'damage')} {to} {listed(takers)}"


def _by(say: Voice, player: fx.Player, verb: str) -> str:
    return verb if player == "you" else say.does(player, verb)


@tells(fx.ChangeLife)
def _change_life(say: Voice, change: fx.ChangeLife) -> str:
    if change.why == "set":
        return f"make {say.whose(change.player)} {say.game.life} {say(change.amount)}"
    return f"{_by(say, change.player, _LIFE[change.why])} {so_many(say, change.amount, say.game.life)}"


@tells(fx.Negate)
def _negate(say: Voice, negate: fx.Negate) -> str:
    if say.answers_either and negate.what in ("summon", "activation"):
        return f"negate the Summon or the activation of {every(say, negate.cards)}"
    return f"negate {_NEGATED.get(negate.what, 'the attack of')} {every(say, negate.cards)}"


@tells(fx.Retag)
def _retag(say: Voice, retag: fx.Retag) -> str:
    changes = (*map(terms.tag, retag.add), *(f"no longer {terms.tag(each)}" for each in retag.remove))
    return f"make {every(say, retag.cards)} {listed(changes)}"


@tells(fx.ChangeCounters)
def _counters(say: Voice, change: fx.ChangeCounters) -> str:
    counter = spaced(terms.counter_kind(change.kind), "counter")
    pattern = {"set": "leave {} on {}", "place": "place {} on {}", "remove": "remove {} from {}"}[change.how]
    words = pattern.format(so_many(say, change.amount, counter, f"{counter}s"), phrase(say, change.cards, "each"))
    return spaced(words, change.most and f"(it can hold {change.most})")


@tells(fx.Target)
def _target(say: Voice, target: fx.Target) -> str:
    for choice in fx.find(fx.Choice, target.cards):
        say.called[choice.name] = "the target" + "s" * (choice.most != 1)
    return f"target {every(say, target.cards)}"


@tells(fx.Sequence)
def _sequence(say: Voice, sequence: fx.Sequence) -> str:
    joint = f", {JOINTS[sequence.joint]}{',' * (sequence.joint in ('if-done', 'after'))} "
    return joint.join(_within(say, each) for each in sequence.steps) or say.word("nothing")


@tells(fx.If)
def _if(say: Voice, choice: fx.If) -> str:
    opening = "perhaps" if choice.condition == fx.UnknownCondition() else f"if {say(choice.condition)},"
    words = f"{opening} {_within(say, choice.step)}"
    return f"{words}; otherwise, {_within(say, choice.otherwise)}" if choice.otherwise else words


@tells(fx.Later)
def _later(say: Voice, later: fx.Later) -> str:
    when = happening(say, later.trigger, "each time" if later.lasts else "when")
    return f"{_DURATIONS[later.lasts] if later.lasts else 'later'}, {when}, {_within(say, later.step)}"


@tells(fx.Grant)
def _grant(say: Voice, grant: fx.Grant) -> str:
    # How long it lasts is only a guess where the rest was not understood.
    is_a_guess = isinstance(grant.ability, fx.UnknownAbility) and grant.lasts == "stay"
    return f"{_DURATIONS[grant.lasts]}, " * (not is_a_guess) + applying(say, grant.ability)


@tells(fx.ChangeAttack)
def _change_attack(say: Voice, change: fx.ChangeAttack) -> str:
    return f"turn the attack on {some(say, change.target)}" if change.target else "make the attack a direct attack"


@tells(fx.Unknown)
def _unknown(say: Voice, step: fx.Unknown) -> str:
    return not_understood(step.words, say.changed(step.bears_on), reach(say, step.cards))


tells(fx.Draw)(lambda say, draw: f"{_by(say, draw.player, 'draw')} {so_many(say, draw.amount, 'card', 'cards')}")
tells(fx.Equip)(lambda say, equip: f"equip {every(say, equip.cards, 'from')} to {some(say, equip.monster)}")
tells(fx.Choose)(lambda say, choose: f"choose {every(say, choose.cards)}")
tells(fx.Reveal)(lambda say, reveal: f"reveal {every(say, reveal.cards)}")
tells(fx.Decide)(lambda say, decide: _DECIDED[decide.by])
tells(fx.EndPhase)(lambda say, end: f"end the {end.phase.title()} Phase")
tells(fx.Invoke)(lambda say, invoke: f"apply the game mechanic '{invoke.mechanic}' to {every(say, invoke.cards)}")
tells(fx.Reload)(lambda say, reload: _by(say, reload.player, "reload"))
tells(fx.May)(lambda say, may: f"{say.player(may.player)} can {_within(say, may.step)}")
tells(fx.Awaits)(lambda say, awaits: say(awaits.later))
tells(fx.Rewrite)(lambda say, rewrite: f"the answered effect becomes: {_within(say, rewrite.step)}")
