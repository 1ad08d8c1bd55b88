"""Joins the clauses of one ability into steps, and works out which cards each of them means."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from ledger.cardtext.zx_ja import conditions, standing, triggers  # noqa: F401 (they fill the grammar)
from ledger.cardtext.zx_ja.amounts import times
from ledger.cardtext.zx_ja.bearings import bearings, step_bearings
from ledger.cardtext.zx_ja.clauses import Clause, clauses_of, plain
from ledger.cardtext.zx_ja.japanese import AMONG_THEM, DONE, IT, THAT_MANY, best, phrases, rule, table
from ledger.cardtext.zx_ja.verbs import NOTHING, for_player
from ledger.events import effects as fx
from ledger.events.effects import THIS, AnyStep, Choice, Effect, Ref, Selector

T = TypeVar("T")
BULLET = "●"

table("lasts", {"[この]ターン終了時まで": "turn", "このターン[の間|中]": "turn", "ゲーム終了時まで": "stay"})
table("lasts", {"[この|その]バトル終了時まで": "battle", "次のターン[の[ターン]]終了時まで": "next-turn"})
table("lasts", {"次の相手のターン[の[ターン]]終了時まで": "opponents-next-turn"})
table("lasts", {"次のあなたのターン[の[ターン]]終了時まで": "your-next-turn"})
phrases(
    "was-done",
    "(そうした|置いた|戻した|加えた|支払った|選んだ|与えた|登場させた|プレイして登場させた|表向きにした|裏向きにした)",
)
phrases("was-done", "(破壊|除外|スリープ|リブート|公開|消費)した")
phrases("not-done", "(そうし|置か|戻さ|支払わ|選ば|登場させ|破壊し|除外し|公開し)なかった")
# How a clause follows the one before it, and how many cards that one must have reached.
rule("joint", "[それぞれ][<symbols>を][<number>枚[以上|ずつ]]<was-done>(ならば|場合)", lambda _, n, __: ("if-done", n))
rule("joint", "[<symbols>を][<number>枚]<not-done>(ならば|場合)", lambda *_: ("or-else", None))
table("joint", {"(その後|さらに|ただし|また)": ("also", None)})
table(
    "awaited",
    {"この(能力|効果)[によるダメージ]でゼクスを[1枚以上]破壊した時": (fx.Moved(IT, True, ("effect",), THIS),)},
)
rule("awaited", "<events>時")
rule("awaited", "<moment>[に]", lambda moment: (moment,))


class Story:
    """One ability's steps so far, and what its pronouns mean."""

    def __init__(self, it: Selector, quoted: Callable[[], tuple[Effect, ...]], *, at_once: bool) -> None:
        """`quoted` gives the next abilities in quotation marks. Without `at_once`, the ability is continuous."""
        self.it, self.done, self.quoted, self.at_once = it, it, quoted, at_once
        self.looked_at: Selector = fx.UnknownCards("among them")
        self.counted: fx.Amount = fx.UnknownAmount("that many")
        # A pick that no verb has acted on yet.
        self.picked: Selector | None = None
        self.names = 0

    def read(self, text: str) -> AnyStep:
        lead, *bullets = text.split(BULLET)
        steps: list[AnyStep] = []
        for sentence in filter(None, re.split("。(?![^「]*」)", lead)):
            steps = self._sentence(steps, sentence)
        return _with_bullets(_in_order(steps), [self._bullet(each) for each in bullets])

    def _bullet(self, text: str) -> Effect:
        it, done = self.it, self.done
        option = Effect(kind="card", body=self.read(text))
        self.it, self.done = it, done
        return option

    def _sentence(self, steps: list[AnyStep], sentence: str) -> list[AnyStep]:
        whole = plain(sentence)
        if said := best("sentence", whole.text):
            grants = (fx.Grant(replace(each, optional=whole.optional), "stay") for each in said)
            return [*steps, *map(self._resolved, grants)]
        clauses = list(clauses_of(sentence))
        joint, count = best("joint", clauses[0].text) or (None, None)
        instead = any(each.text.startswith("かわりに") for each in clauses)
        enough = fx.Between(fx.Count(self.done), count) if count and count > 1 else None
        step = self._clauses(
            [replace(each, text=each.text.removeprefix("かわりに")) for each in clauses[bool(joint) :]]
        )
        step = fx.If(enough, step) if enough else step
        if instead and steps:
            return [*steps[:-1], _instead_of(steps[-1], step)]
        return (
            [*steps[:-1], _following(steps[-1], joint, step)]
            if steps and joint not in (None, "also")
            else [*steps, step]
        )

    def _clauses(self, clauses: Sequence[Clause], lasts: fx.Duration = "stay", player: fx.Player = "you") -> AnyStep:
        """A clause that is no step governs those after it."""
        steps: list[AnyStep] = []
        for at, clause in enumerate(clauses):
            text, rest = clause.text, clauses[at + 1 :]
            if doer := re.match("(あなた|相手)は、?(?!ダメージを受けない)", text):
                player, text = "you" if doer[1] == "あなた" else "opponent", text[doer.end() :]
            if not text or best("joint", text) == ("also", None):
                continue
            if span := best("lasts", text):
                lasts = span
            elif rest and (governing := self._governing(text)):
                return _in_order([*steps, *self._flush(), governing(self._clauses(rest, lasts, player))])
            else:
                steps += self._step(text, lasts, player)
        step = _in_order([*steps, *self._flush()])
        return fx.May(step, player) if clauses and clauses[-1].optional and self.at_once else step

    def _flush(self) -> list[AnyStep]:
        picked, self.picked = self.picked, None
        return [fx.Choose(picked)] if picked else []

    def _governing(self, text: str) -> Callable[[AnyStep], AnyStep] | None:
        if count := best("for-each", text):
            count = self._resolved(count)
            return lambda step: _for_each(step, count, at_once=self.at_once)
        if self.at_once and (awaited := best("awaited", text)):
            events: tuple[fx.Trigger, ...] = self._resolved(awaited)
            if not isinstance(events[0], fx.Moment):
                self.done = Ref(fx.THAT)
            lasts: fx.Duration | None = None if isinstance(events[0], fx.Moment) else "turn"
            return lambda step: _in_order([fx.Later(each, step, lasts) for each in events])
        condition = best("condition", text)
        if condition is None and not text.endswith(("場合", "ならば", "時", "際")):
            return None
        condition = self._resolved(condition or fx.UnknownCondition(text))
        self.counted = next((each.amount for each in fx.find(fx.Between, condition)), self.counted)
        return lambda step: fx.If(condition, step)

    def _step(self, text: str, lasts: fx.Duration, player: fx.Player) -> list[AnyStep]:
        if seen := best("look", text):
            self.looked_at = fx.changed(
                seen, lambda part: fx.Side(player) if part == fx.OWN and "自分" in text else part
            )
            return []
        step = best("step", text) if self.at_once else None
        if step == NOTHING:
            return []
        if isinstance(step, fx.Choose):
            before = self._flush()
            self.picked = self._resolved(for_player(step, player)).cards  # type: ignore[union-attr]
            return before
        if step:
            return self._acted(for_player(step, player))
        if (said := best("said", text)) is not None:
            return [made for each in said for made in self._acted(fx.Grant(self._lending(each), lasts))]
        unknown = fx.UnknownAbility(bearings(text), words=text)
        bears = step_bearings(text) if self.at_once else ()
        self.it = self.done = fx.UnknownCards()
        return [
            *self._flush(),
            fx.Unknown(bears, words=text) if bears and lasts == "stay" else fx.Grant(unknown, lasts),
        ]

    def _lending(self, ability: fx.AnyAbility) -> fx.AnyAbility:
        if not isinstance(ability, fx.Lends):
            return ability
        effects = self.quoted()
        return replace(ability, effects=effects) if effects else fx.UnknownAbility(("anything",), words="以下の能力")

    def _acted(self, step: AnyStep) -> list[AnyStep]:
        """A pick goes into the first verb that acts on it."""
        actor = step.ability if isinstance(step, fx.Grant) else step
        if self.picked and getattr(actor, "cards", None) == IT and not isinstance(step, fx.Grant):
            step, self.picked = replace(step, cards=self.picked), None
        before, own = self._flush(), getattr(actor, "cards", None)
        step = self._resolved(step)
        if isinstance(step, fx.Move | fx.Destroy | fx.ChangePosition):
            step = replace(step, name=self._name())
            self.done = Ref(step.name)
        if own is not None and own != IT and not any(fx.find(Choice, own)):
            moved = isinstance(step, fx.Move | fx.Destroy) and own != THIS
            self.it = self.done if moved else self._resolved(own)
        return [*before, step]

    def _resolved(self, value: T) -> T:
        picks: list[Selector] = []

        def resolve(part: object) -> object:
            if isinstance(part, Choice) and not part.name:
                part = replace(part, name=self._name())
                picks.append(Ref(part.name))
            meanings = {IT: self.it, DONE: self.done, AMONG_THEM: self.looked_at, THAT_MANY: self.counted}
            if isinstance(part, fx.AllOf):
                return fx.both(*part.parts)
            return meanings.get(part, part) if isinstance(part, Ref | fx.In | fx.Outcome) else part

        value = fx.changed(value, resolve)
        self.it = fx.either(*picks) if picks else self.it
        return value

    def _name(self) -> str:
        self.names += 1
        return f"pick{self.names}"


def _in_order(steps: Sequence[AnyStep]) -> AnyStep:
    steps = [each for each in steps if each != NOTHING]
    return steps[0] if len(steps) == 1 else fx.Sequence(tuple(steps))


def _following(before: AnyStep, joint: fx.Joint, step: AnyStep) -> AnyStep:
    """What follows on an optional step belongs to it, so that a card named for either says that both were done."""
    if isinstance(before, fx.If) and before.otherwise is None:
        return replace(before, step=_following(before.step, joint, step))
    if isinstance(before, fx.Later):
        return replace(before, step=_following(before.step, joint, step))
    if isinstance(before, fx.May) and joint == "if-done":
        return replace(before, step=fx.Sequence((before.step, step), joint))
    return fx.Sequence((before, step), joint)


def _instead_of(usual: AnyStep, other: AnyStep) -> AnyStep:
    if not isinstance(other, fx.If):
        return fx.If(fx.UnknownCondition("かわりに"), fx.Sequence((usual, other)))
    if isinstance(usual, fx.If | fx.May):
        return replace(usual, step=_instead_of(usual.step, other))
    # The pick is made whichever of the two is done.
    picks = list(fx.find(Choice, usual))
    for each in picks:
        usual = fx.swapped(usual, each, Ref(each.name))
    first = [step for step in fx.in_turn(usual) if not isinstance(step, fx.Choose)]
    return _in_order([*map(fx.Choose, picks), replace(other, otherwise=_in_order(first))])


def _for_each(step: AnyStep, count: fx.Amount, *, at_once: bool) -> AnyStep:
    """A standing bonus is one change for each card, so that each can be lost by itself."""

    def multiplied(part: object) -> object:
        if isinstance(part, fx.Boost) and not at_once:
            return replace(part, times=count)
        if isinstance(part, fx.Boost | fx.Damage | fx.Draw | fx.ChangeLife):
            return replace(part, amount=times(part.amount, count))
        return part

    result = fx.changed(step, multiplied)
    choice = next(fx.find(Choice, step), None)
    if result == step and choice and isinstance(choice.most, int):
        return fx.swapped(step, choice, replace(choice, least=0, most=times(choice.most, count)))
    return result if result != step else fx.If(fx.UnknownCondition("につき"), step)


def _with_bullets(step: AnyStep, options: list[Effect]) -> AnyStep:
    lead = next((each for each in fx.find(fx.Bullets, step) if not each.options), None)
    bodies = _in_order([each.body for each in options if each.body])
    if lead is None:
        return _in_order([step, fx.If(fx.UnknownCondition(BULLET), bodies)]) if options else step
    if not options:
        return fx.swapped(step, lead, fx.Unknown(words="以下の効果"))
    return fx.swapped(step, lead, bodies if lead.most == 0 else replace(lead, options=tuple(options)))
