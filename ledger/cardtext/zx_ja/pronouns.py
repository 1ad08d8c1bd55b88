"""Which cards そのゼクス, 破壊したカード and a verb with no object mean."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ledger.cardtext.zx_ja.cards import SQUARES
from ledger.cardtext.zx_ja.japanese import AMONG_THEM, CHOSEN, IT, THAT_CARD, THAT_MANY, THAT_ZX, THE_REST, done
from ledger.events import effects as fx
from ledger.events.effects import THIS, AnyStep, Choice, Ref, Selector

T = TypeVar("T")
_ANY_DEED = done("")


class Mention(Struct, frozen=True):
    cards: Selector
    # Where the steps so far have left them.
    on_a_square: bool = True
    is_zx: bool = True


def _described(cards: Selector, words: Selector) -> Mention:
    forces = any(isinstance(each, fx.Related) and each.relation == "material-of" for each in fx.terms(words))
    on_a_square = not forces and all(place in SQUARES for place in fx.places_of(words))
    return Mention(cards, on_a_square, on_a_square or fx.OfKind("zx") in fx.terms(words))


def _deeds(step: AnyStep) -> tuple[str, ...]:
    match step:
        case fx.Summon():
            return ("summon",)
        case fx.Move():
            return ("put", f"put {step.to}")
        case fx.ChangePosition():
            return (str(step.position),)
    return ("destroy",) if isinstance(step, fx.Destroy) else ()


class Pronouns:
    """What one ability has spoken of so far. It also names each pick and step, so that later ones can refer to it."""

    def __init__(self, prefix: str, triggers: tuple[fx.Trigger, ...] = ()) -> None:
        self.prefix, self.names = prefix, 0
        self.mentions = [Mention(THIS)]
        self.deeds: dict[Ref, Selector] = {}
        self.chosen: Selector = fx.UnknownCards("the cards that were chosen")
        self.counted: fx.Amount = fx.UnknownAmount("that many")
        self.looked_at: Selector = fx.UnknownCards("among them")
        # How many of those are left, if that is known.
        self.left: fx.Amount | None = None
        self.set_off_by(triggers)

    def name(self) -> str:
        self.names += 1
        return f"{self.prefix}{self.names}"

    def set_off_by(self, triggers: tuple[fx.Trigger, ...]) -> None:
        for trigger in triggers:
            spoken = fx.spoken_of(trigger)
            if isinstance(trigger, fx.Damaged) and trigger.cards:
                spoken.insert(0, (fx.THAT, trigger.cards))
            others = [
                Ref(name)
                for name, cards in spoken
                if (cards != fx.ANY or name == fx.THAT) and THIS not in fx.terms(cards)
            ]
            if others:
                self.mentions.append(Mention(others[0]))
            elif isinstance(trigger, fx.AttackMade):
                self.mentions.append(Mention(fx.FOE))
            if isinstance(trigger, fx.Summoned):
                self.deeds[done("summon")] = Ref(fx.THAT)
            elif isinstance(trigger, fx.Turned):
                self.deeds |= {done(each.position): Ref(fx.THAT) for each in fx.find(fx.InPosition, trigger)}
            elif isinstance(trigger, fx.Moved):
                deeds = ("destroy",) if trigger.destroyed else ("put", *(f"put {pile}" for pile in trigger.to))
                self.deeds |= dict.fromkeys(map(done, deeds), Ref(fx.THAT))

    def lose_track(self) -> None:
        """After words that were not understood."""
        self.mentions.append(Mention(fx.UnknownCards()))
        self.deeds, self.chosen = {}, fx.UnknownCards("the cards that were chosen")

    def mention(self, cards: Selector) -> None:
        known = next((each for each in reversed(self.mentions) if each.cards == cards), None)
        self.mentions.append(known or _described(cards, cards))

    def note(self, step: AnyStep, cards: Selector) -> AnyStep:
        """Names a step that acts on these cards, and follows them to where it puts them."""
        picks = [Ref(each.name) for each in fx.find(Choice, cards)]
        if not picks:
            self.mention(cards)
        if deeds := _deeds(step):
            step = replace(step, name=self.name())
            self.did(Ref(step.name), *deeds)
        if isinstance(step, fx.Move | fx.Destroy):
            last, arrives = self.mentions[-1], step.to in SQUARES
            self.mentions = [each for each in self.mentions if each.cards != last.cards]
            after = last.cards if fx.is_particular(last.cards) else Ref(step.name)
            self.mentions.append(Mention(after, arrives, last.is_zx or arrives))
        return step

    def did(self, cards: Selector, *deeds: str) -> None:
        self.deeds[_ANY_DEED] = cards
        for deed in deeds:
            self.deeds[done(deed)] = cards
            self.deeds[done(f"all {deed}")] = fx.either(self.deeds.get(done(f"all {deed}")), cards)

    def resolved(self, value: T, *, on_a_square: bool = False) -> T:
        """With `on_a_square`, the words do something that can only be done to a card there."""
        picks: list[Choice] = []

        def resolve(part: object) -> object:
            if isinstance(part, Choice) and not part.name:
                picks.append(replace(part, name=self.name()))
                return picks[-1]
            if isinstance(part, fx.AllOf):
                return fx.both(*part.parts)
            if isinstance(part, Ref):
                return self._meaning(part, on_a_square=on_a_square)
            if part == THE_REST:
                return fx.UnknownAmount("the rest") if self.left is None else self.left
            return self.looked_at if part == AMONG_THEM else self.counted if part == THAT_MANY else part

        taken = AMONG_THEM in fx.find(fx.In, value)
        value = fx.changed(value, resolve)
        if picks:
            self.chosen = fx.either(*(Ref(each.name) for each in picks))
            self.mentions.append(_described(self.chosen, picks[-1].among))
            if taken and self.left is not None:
                self.left = fx.Sum((self.left, fx.Scaled(fx.Count(self.chosen), -1)))
        return value

    def _meaning(self, word: Ref, *, on_a_square: bool) -> Selector:
        if word.name.startswith(_ANY_DEED.name):
            return self.deeds.get(word, fx.UnknownCards("the cards that this was done to"))
        if word not in (IT, THAT_ZX, THAT_CARD):
            return self.chosen if word == CHOSEN else word
        said = [each for each in reversed(self.mentions) if word == IT or each.cards != THIS] or self.mentions
        fitting = [each for each in said if (each.is_zx or word != THAT_ZX) and (each.on_a_square or not on_a_square)]
        return (fitting or said)[0].cards
