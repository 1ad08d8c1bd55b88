"""Upcasts abilities, sentences and steps as releases 1.0 and 1.1 stored them. Nothing else knows those forms.

Each function takes the fields of one stored form, so a field that no release wrote is refused.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from ledger.events import effects as fx
from ledger.events.keywords import COUNTED, LIVES, OWN_WORDS, STATES

Old = dict[str, Any]
# In a log of the first edition, these were tags.
_LATER_KEYWORDS = (
    *("attacking", "attacked", "equipping", "armed", "owned", "affected", "namesake"),
    *("monster-zone", "spell-zone", "field-zone"),
)
_PREFIXES: dict[str, Callable[[str], fx.Selector]] = {"tag": fx.Tagged, "named": fx.Named}
_PREFIXES |= {"archetype": fx.Archetype, "mentions": fx.Mentions}
_SAME_ABILITIES = {each.__struct_config__.tag: each for each in fx.Ability.__subclasses__()}
_SELECTORS = ("against", "by", "substitute", "dealer", "involving", "beaten_by")
_WHEN_USED = {"effect", "timing", "trigger"}
# The cards that a log names after `on`.
_CHOSEN = fx.Choice("chosen", fx.ANYWHERE, 1, None)


class OldEffects:
    """Takes a match's entries in order, as plain JSON, and gives each in today's form."""

    def __init__(self) -> None:
        self.edition = 1
        self.statement: Old = {}
        # Each card's declaration as it was stored, its zone, and its zone as this action began.
        self.cards: dict[str, Old] = {}
        self.zones: dict[str, str] = {}
        self.began: dict[str, str] = {}
        self.unread: list[str] = []

    def entry(self, entry: Old) -> Any:
        self.edition = max(self.edition, entry.get("edition", 1))
        if self.edition > 3:
            return entry
        if statement := entry.get("statement"):
            self.statement, self.began = statement, dict(self.zones)
            entry = entry | {"statement": self._statement(statement)}
        return to_builtins(entry | {"event": self._event(entry["event"])})

    def _event(self, event: Old) -> Old:
        match event["type"]:
            case "card-declared/1":
                self.cards[event["card"]], self.zones[event["card"]] = event, event["zone"]
                rest = {name: value for name, value in event.items() if name not in ("abilities", "sentences")}
                return {"effects": list(self._effects(event))} | rest
            case "card-moved/1":
                self.zones[event["card"]] = event["to"]
            case "ability-granted/1":
                return event | {"type": "ability-granted/2", "ability": self._ability(event["ability"])}
            case "effect-started/1" if event.get("printed") == "effect":
                number, self.unread = self._played(event["card"], event.get("chosen", ()))
                return event | {"number": number}
            case "effect-ended/1":
                unread, self.unread = self.unread, []
                return event | {"unread": unread}
            case "link-skipped/1":
                return event | {"unread": self._unpaid(event["card"])}
        return event

    # Which cards, how many, and when

    def _who(self, who: Old | None) -> Any:
        return None if who is None else self._cards(**who)

    def _cards(
        self,
        cards: Sequence[str] = (),
        words: Sequence[str] = (),
        without: Sequence[str] = (),
        zone: str | None = None,
        bounds: Sequence[Old] = (),
        either: Sequence[Sequence[Old]] = (),
        exceptions: Sequence[Old] = (),
        foe: Old | None = None,
        ranked_by: fx.Gauge | None = None,
        unknown: Sequence[str] = (),
    ) -> fx.Selector:
        parts = [fx.Ids(tuple(cards)) if cards else None, *(self._word(word, unknown) for word in words)]
        parts += [*(fx.Not(self._word(word, unknown)) for word in without), *(_bound(**each) for each in bounds)]
        parts += [fx.either(*map(self._who, group)) for group in either]
        parts += [*(fx.Not(self._who(each)) for each in exceptions), fx.In(zone) if zone else None]
        whole = fx.ranked(fx.both(*parts, None if foe is None else fx.Related("battling", self._who(foe))))
        return replace(whole, gauge=ranked_by) if isinstance(whole, fx.Extreme) else whole

    def _word(self, word: str, unknown: Sequence[str]) -> fx.Selector:
        prefix, colon, rest = word.partition(":")
        if colon and prefix in _PREFIXES:
            return _PREFIXES[prefix](rest)
        if word in OWN_WORDS and not (self.edition == 1 and word in _LATER_KEYWORDS):
            return OWN_WORDS[word]
        return _CHOSEN if word == "chosen" and self.edition > 1 else fx.Word(word, word in unknown)

    def _count(self, what: Any, who: Old | None = None, original: bool = False) -> fx.Amount:
        cards = self._who(who) or fx.Subject()
        return LIVES.get(what) or (
            fx.Count(cards, COUNTED[what]) if what in COUNTED else fx.Total(what, cards, original)
        )

    def _if(self, condition: Old | None) -> fx.Condition | None:
        return None if condition is None else self._condition(**condition)

    def _condition(
        self,
        who: Old | None = None,
        count: int = 1,
        state: str | None = None,
        all_of: Sequence[Old] = (),
        one_of: Sequence[Old] = (),
        number: Old | None = None,
        opposite: bool = False,
    ) -> fx.Condition:
        own = STATES[state] if state else None
        if number:
            own = fx.Between(self._count(**number), count)
        elif who is not None:
            cards = self._who(who)
            own = (
                fx.Between(fx.Count(cards), count)
                if count > 1
                else fx.Exists(cards)
                if count
                else fx.NotSo(fx.Exists(cards))
            )
        some = fx.Some(tuple(self._condition(**each) for each in one_of)) if one_of else None
        whole = fx.every(*map(self._if, all_of), some, own) or fx.Every(())
        return fx.opposite(whole) if opposite else whole

    # Abilities

    def _ability(self, old: Old) -> Any:
        fields = _with_tuples(old)
        tag = fields.pop("type").removesuffix("/1").replace("damage-shield", "damage-change")
        fields |= {name: self._who(fields[name]) for name in _SELECTORS if name in fields}
        fields["condition"] = self._if(fields.get("condition"))
        if "who" in fields:
            who = fields.pop("who")
            fields["cards"] = fx.ANYWHERE if who == {"words": ["all"]} else self._who(who)
        if tag == "boost":
            per, times, every = fields.pop("per", None), fields.pop("times", None), max(fields.pop("every", 1), 1)
            if per is not None:
                fields["times"] = fx.Scaled(fx.Count(self._who(per)), per=every)
            if times:
                rounds_up = times["what"] in ("atk", "def", "life", "enemy-life")
                fields["amount"] = fx.Scaled(self._count(**times), fields["amount"], every, rounds_up)
        elif tag == "damage-change":
            either, opponent = fields.pop("either", False), fields.pop("opponent", False)
            fields["player"] = "both" if either else "opponent" if opponent else "you"
        elif tag == "forbid":
            fields["player"] = fields.get("player") or "both"
        return _SAME_ABILITIES[tag](**fields)

    # Steps and statements

    def _statement(self, old: Old) -> Any:
        rest = {name: value for name, value in old.items() if name != "steps"}
        rest |= {name: list(map(self._statement, old[name])) for name in ("links", "effects", "answers") if name in old}
        if old["type"] == "effect/1":
            typed = (
                self._with_steps(_TYPED, old["steps"]) if old.get("steps") and old.get("printed") != "effect" else None
            )
            return rest | {"type": "use/1", "effect": typed, "trusted": True}
        return rest if old["type"] in ("chain/1", "attack/1", "turn/1", "game/1", "result/1") else self._step(old)

    def _with_steps(self, effect: fx.Effect, steps: Sequence[Old]) -> fx.Effect:
        for old in steps:
            if old.get("order") == "cost" or old.get("as_cost"):
                effect = replace(effect, costs=(*effect.costs, self._step(old)))
            else:
                effect = replace(
                    effect, body=fx.joined(effect.body, "after" if old.get("order") else "also", self._step(old))
                )
        return effect

    def _step(self, old: Old) -> fx.AnyStep:
        fields = {name: value for name, value in old.items() if name not in ("type", "order", "as_cost", "condition")}
        line, condition = fields.pop("line", 0), self._if(old.get("condition"))
        card, who = fields.pop("card", None), fields.pop("who", None)
        cards = self._who(who) or (_CHOSEN if card == "chosen" else fx.Ids((card,)) if card else None)
        if isinstance(cards, fx.Extreme) and "all" not in (who or {}).get("words", ()):
            cards = fx.Choice("", cards)
        step = replace(self._verb(old["type"].removesuffix("/1"), cards, fields), line=line)
        return fx.If(condition, step, line=line) if condition else step

    def _verb(self, tag: str, cards: Any, fields: Old) -> fx.AnyStep:
        match tag:
            case "move":
                host = fields.pop("host", None)
                return (fx.Summon if fields.get("how") == "summon" else fx.Move)(
                    cards, host=host and fx.Ids((host,)), **fields
                )
            case "equip":
                return fx.Equip(cards, fx.Ids((fields.pop("monster"),)), **fields)
            case "damage":
                return self._damage(cards, **fields)
            case "modify":
                lasts = fields.pop("lasts", "turn")
                return fx.Grant(fx.Boost(cards, **fields), lasts)
            case "grant":
                return fx.Grant(self._ability(fields.pop("ability")), **fields)
            case "life" if fields.pop("half", False):
                fields["amount"] = fx.Scaled(fx.Life(fields["player"]), per=2)
            case "negate":
                return _negate(cards, **fields)
            case "counters":
                return fx.ChangeCounters(cards, fields.pop("total"), **fields)
        fields = _with_tuples(fields)
        step: fx.AnyStep = _SAME_VERBS[tag](*([cards] if cards else []), **fields)
        return step

    def _damage(
        self,
        cards: fx.Selector | None,
        player: int | None = None,
        amount: int = 0,
        figure_of: Old | None = None,
        times: Old | None = None,
        both: bool = False,
    ) -> fx.Damage:
        dealt = amount if figure_of is None else fx.Total(None, self._who(figure_of), highest=True)
        return fx.Damage(cards, "both" if both else player, fx.Scaled(self._count(**times), amount) if times else dealt)

    # A card's sentences

    def _effects(self, card: Old) -> Iterator[fx.Effect]:
        """The abilities keep their order, as events point at them by it."""
        sentences = card.get("sentences", ())
        for sentence in sentences:
            yield from self._standing(**sentence)
        numbered = sorted((each for each in sentences if each.get("effect") is not None), key=_number)
        for number, group in groupby(numbered, _number):
            yield self._activated(number, list(group))
        for typed in card.get("abilities", ())[sum(len(each.get("abilities", ())) for each in sentences) :]:
            yield fx.Effect(kind="continuous", abilities=(self._ability(typed),))

    def _standing(
        self,
        text: str,
        abilities: Sequence[Old] = (),
        unread: Sequence[Old] = (),
        effect: int | None = None,
        triggers: Sequence[Old] = (),
        steps: object = (),
        targets: object = None,
        picks_nothing: bool = False,
    ) -> Iterator[fx.Effect]:
        blank = fx.Effect(kind="continuous", text=text)
        if abilities or not (unread or triggers or effect is not None):
            yield replace(
                blank, kind="continuous" if abilities else "remark", abilities=tuple(map(self._ability, abilities))
            )
        for trigger in triggers:
            yield self._waiting(blank, **trigger)
        for each in unread:
            yield from self._unread(blank, **each)

    def _unread(
        self,
        blank: fx.Effect,
        bears_on: Sequence[Any],
        who: Old | None = None,
        zones: Sequence[str] = ("field",),
        condition: Old | None = None,
        after: fx.Occasion | None = None,
        trigger: Old | None = None,
    ) -> Iterator[fx.Effect]:
        blank = replace(blank, places=_places(zones))
        if trigger:
            waiting = self._waiting(blank, **trigger)
            unsure = tuple(
                replace(each, cards=fx.both(each.cards, fx.UnknownCards())) for each in fx.find(fx.Moved, waiting)
            )
            body = fx.Unknown() if "anything" in bears_on else None
            yield replace(waiting, triggers=unsure or waiting.triggers, body=body)
        elif bears := tuple(each for each in bears_on if each not in _WHEN_USED):
            yield replace(
                blank, abilities=(fx.UnknownAbility(bears, self._who(who), after, condition=self._if(condition)),)
            )
        elif "trigger" in bears_on:
            yield replace(blank, triggers=(fx.UnknownTrigger(after=(after,) if after else ()),))

    def _waiting(
        self,
        blank: fx.Effect,
        who: Old,
        can_miss_timing: bool = False,
        outside_damage_step: bool = False,
        zones: Sequence[str] = (),
        condition: Old | None = None,
        source: Old | None = None,
        **rest: Any,
    ) -> fx.Effect:
        placed = "zone" in who or "self" in who.get("words", ())
        cards = fx.both(self._who(who), None if placed else fx.ON_FIELD)
        fields = _with_tuples(rest)
        moved = fx.Moved(cards, source=self._who(source), **fields)
        outside = fx.NotSo(fx.During("damage-step")) if outside_damage_step else None
        return replace(
            blank,
            places=_places(zones or ("anywhere",)),
            triggers=(fx.Summoned(cards) if "summon" in moved.how else moved,),
            condition=fx.every(self._if(condition), outside),
            can_miss_timing=can_miss_timing,
        )

    def _activated(self, number: int, sentences: list[Old]) -> fx.Effect:
        text = " ".join(each["text"] for each in sentences)
        effect = fx.Effect(kind="quick" if number else "card", text=text, number=number + 1, places=("anywhere",))
        effect = fx.for_anybody(
            self._with_steps(effect, [step for each in sentences for step in each.get("steps", ())])
        )
        body, bears = effect.body, _bearings(sentences)
        if "timing" in bears:
            body = fx.joined(body, "then", fx.Unknown(()))
        if "effect" in bears and ";" in text:
            effect = replace(effect, costs=(fx.Unknown(cards=fx.THIS),))
        if any(each.cards == _CHOSEN for each in fx.find(fx.Negate, body)):
            body = fx.changed(body, lambda part: fx.Ref(fx.THAT) if part == _CHOSEN else part)
        if "effect" in bears:
            body = fx.joined(body, "also", fx.Unknown(cards=fx.THIS if _picks_nothing(sentences) else None))
        if not (still := [self._who(each["targets"]) for each in sentences if "targets" in each]):
            return replace(effect, body=body)
        again = fx.both(fx.Ref(_CHOSEN.name), *still)
        return replace(
            effect, targets=(_CHOSEN,), body=fx.changed(body, lambda part: again if part == _CHOSEN else part)
        )

    # What the audit of those releases listed as unread, when a printed effect was used

    def _played(self, key: str, chosen: Sequence[str]) -> tuple[int | None, list[str]]:
        """The effect's number, and the text that was not played."""
        card = self.cards[key]
        every = card.get("sentences", ())
        sentences = [each for each in every if each.get("effect") is not None]
        numbers = set(map(_number, sentences))
        meant = {0} if 0 in numbers else numbers
        if chosen and len(meant) > 1:
            meant = {_number(each) for each in sentences if not each.get("picks_nothing")}
        own = [each for each in sentences if _number(each) in meant]
        asks = any("targets" in each or "'chosen'" in repr(each.get("steps")) for each in own)
        elsewhere = len(numbers) > 1 and self.began.get(key) == self.zones[key] in ("graveyard", "banished")
        if elsewhere or len(meant) != 1 or "effect" in _bearings(own) or (asks and not chosen):
            listed = [each for each in own if "effect" in _bearings([each])] if len(numbers) == 1 else []
            unplayed = listed or (sentences if elsewhere or len(meant) != 1 else own)
        else:
            unplayed = []
        number = next(iter(meant)) + 1 if len(meant) == 1 else None
        return number, [
            each["text"] for each in (*unplayed, *self._apart(card, played=self.began.get(key) != self.zones[key]))
        ]

    def _apart(self, card: Old, *, played: bool) -> list[Old]:
        """What a card may have done when it was used, although the reader took it for no part of an effect."""
        every = card.get("sentences", ())
        apart = [each for each in every if each.get("effect") is None]
        stays = card.get("kind") in ("field", "equip") or "Continuous" in card.get("tags", ())
        if stays and (played or card.get("position") == "set"):
            return [each for each in apart if "effect" in _bearings([each])]
        if len(apart) == len(every):
            return [each for each in apart if _bearings([each]) - {"trigger"}] or apart
        standing = [
            each
            for each in apart
            if any("zones" not in u and set(u["bears_on"]) - _WHEN_USED for u in each.get("unread", ()))
        ]
        return standing if card.get("kind") in ("spell", "trap") and not stays else []

    def _unpaid(self, key: str) -> list[str]:
        """A cost that was not read could have changed life, or taken the card away from what negated it."""
        for use in _uses(self.statement):
            if use["card"] == key and use.get("printed") == "effect":
                unplayed = self._played(key, use.get("chosen", ()))[1]
                return unplayed if any(";" in text or text.startswith("Activate") for text in unplayed) else []
        return []


_TYPED = fx.Effect(kind="card", places=("anywhere",))
_SAME_VERBS: dict[str, Callable[..., fx.AnyStep]] = {
    "position": fx.ChangePosition,
    "destroy": fx.Destroy,
    "life": fx.ChangeLife,
    "retag": fx.Retag,
    "target": fx.Target,
    "reveal": fx.Reveal,
    "mechanic": fx.Invoke,
    "reload": fx.Reload,
}


def _bound(
    stat: fx.Gauge, least: int | None = None, most: int | None = None, original: bool = False, beyond: str | None = None
) -> fx.Selector:
    if beyond is None:
        return fx.Measure(stat, least, most, original)
    other = fx.Total(stat, fx.THIS if beyond == "self" else fx.Related("battling", fx.Subject()))
    low, high = (None if limit is None else fx.Sum((other, limit)) for limit in (least, most))
    return fx.both(fx.Measure(stat, low, high, original), fx.Related("battling", fx.ANY) if beyond == "foe" else None)


def _negate(cards: fx.Selector | None, what: Any, lasts: Any = "stay", into_graveyard: bool = False) -> fx.AnyStep:
    cards = cards or fx.Status("attacking")
    return (
        fx.Grant(fx.Negates(cards, into_graveyard=into_graveyard), lasts)
        if what == "effects"
        else fx.Negate(cards, what)
    )


def _with_tuples(fields: Old) -> Old:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}


def _places(zones: Sequence[str]) -> tuple[str, ...]:
    return tuple("pendulum-zone" if zone == "pendulum" else zone for zone in zones)


def _number(sentence: Old) -> int:
    return int(sentence["effect"])


def _bearings(sentences: Sequence[Old]) -> set[str]:
    return {bearing for each in sentences for unread in each.get("unread", ()) for bearing in unread["bears_on"]}


def _picks_nothing(sentences: Sequence[Old]) -> bool:
    return all(each.get("picks_nothing") for each in sentences)


def _uses(statement: Old) -> Iterator[Old]:
    if statement.get("type") == "effect/1":
        yield statement
    for each in (*statement.get("links", ()), *statement.get("effects", ())):
        yield from _uses(each)
