"""Joins the clauses of one ability into steps."""

import re
from collections.abc import Callable, Sequence
from copy import copy

from msgspec.structs import replace

from ledger.cardtext.zx_ja import conditions, standing, triggers  # noqa: F401 (they fill the grammar)
from ledger.cardtext.zx_ja.bearings import is_about_playing, step_bearings, unchecked, unread_ability
from ledger.cardtext.zx_ja.clauses import Clause, clauses_of, ends_in_a_verb, plain, sentences_of, with_the_change
from ledger.cardtext.zx_ja.japanese import (
    AMONG_THEM,
    IT,
    JAPANESE,
    THEIR_OWN,
    best,
    done,
    phrases,
    rule,
    table,
    words_of,
)
from ledger.cardtext.zx_ja.joints import following, for_each, in_order, with_bullets
from ledger.cardtext.zx_ja.pronouns import Mention, Pronouns
from ledger.cardtext.zx_ja.verbs import NOTHING, for_player
from ledger.events import effects as fx
from ledger.events.effects import THIS, AnyStep, Choice, Effect, Player, Selector

table("lasts", {"[この]ターン終了時まで": "turn", "このターン[の間|中]": "turn", "ゲーム終了時まで": "stay"})
table(
    "lasts", {"([この|その]バトル終了時まで|このバトル中)": "battle", "次のターン[の[ターン]]終了時まで": "next-turn"}
)
table("lasts", {"次の相手のターン[の[ターン]]終了時まで": "opponents-next-turn"})
table("lasts", {"次のあなたのターン[の[ターン]]終了時まで": "your-next-turn"})
phrases("was-done", "(そうした|[<pile>に](置いた|戻した|加えた)|支払った|選んだ|与えた|引いた|[プレイして]登場させた)")
phrases("was-done", "((表向き|裏向き|フォース)に|破壊|除外|スリープ|リブート|公開|プレイ)した")
phrases("not-done", "(そうし|置か|戻さ|加え|支払わ|選ば|登場させ|破壊し|除外し|公開し)なかった")
# How a clause follows the one before it, and how many cards that one must have reached.
rule(
    "joint",
    "[そうして|それぞれ][<symbols>を][<number>枚[以上|ずつ]]<was-done>(ならば|場合)",
    lambda _, n, __: ("if-done", n),
)
rule("joint", "[<symbols>を][<number>枚]<not-done>(ならば|場合)", lambda *_: ("or-else", None))
table(
    "joint",
    {"(その後|さらに|ただし|また|最後に|見たならば)": ("also", None), "そうでない(ならば|場合)": ("otherwise", None)},
)
rule(
    "awaited",
    "この(能力|効果)[によるダメージ]で<described>を[1枚以上]破壊した(時|場合)",
    lambda cards: (fx.Moved(fx.both(IT, cards), True, ("effect",), THIS),),
)
rule("awaited", "<events>時")
rule("awaited", "<moment>[に]", lambda moment: (moment,))

# More than any printed sentence has, or any ability has sentences or bullets.
MOST_CLAUSES = 16
_DOERS: dict[str, tuple[Player, ...]] = {"あなた": ("you",), "相手": ("opponent",), "あなたと相手": ("you", "opponent")}
_DOER = re.compile("(あなたと相手|あなた|相手)は、?(?!.*ダメージを受けない$)")
_SEEN = fx.UnknownCards("the cards that were seen")
_BULLET = re.compile("(?<=[。〕])●")


class Story:
    """One ability's steps so far."""

    def __init__(self, pronouns: Pronouns, quoted: Callable[[int], list[Effect]], *, at_once: bool) -> None:
        """`quoted` gives the abilities in the quotation with that number. Without `at_once`, this one is continuous."""
        self.pronouns, self.quoted, self.at_once = pronouns, quoted, at_once
        # A pick that no verb has acted on yet.
        self.picked: Selector | None = None

    def read(self, text: str) -> AnyStep:
        lead, *bullets = _BULLET.split(text)
        steps: list[AnyStep] = []
        if lead.count("。") > MOST_CLAUSES or len(bullets) > MOST_CLAUSES:
            return fx.Unknown(words=text)
        sentences, names, playing = sentences_of(lead), self.pronouns.names, False
        for before, sentence in zip(["", *sentences], sentences, strict=False):
            if not self.at_once and is_about_playing(sentence, goes_on=playing):
                steps, playing = [*steps, *[fx.Grant(unchecked("how it is played"))] * (not playing)], True
            elif steps and (change := with_the_change(before, sentence)):
                steps[-1] = self._instead_of(steps[-1], *change, names)
            else:
                names = self.pronouns.names
                steps = self._sentence(steps, sentence)
        return with_bullets(in_order(steps), lambda: [self._bullet(each) for each in bullets], "".join(bullets))

    def _bullet(self, text: str) -> AnyStep:
        """One bullet's pronouns never mean the cards of another."""
        kept = self.pronouns
        self.pronouns = copy(kept)
        self.pronouns.mentions, self.pronouns.deeds = list(kept.mentions), dict(kept.deeds)
        step = self.read(text)
        kept.names, self.pronouns = self.pronouns.names, kept
        return step

    def _instead_of(self, usual: AnyStep, when: str, sentence: str, names: int) -> AnyStep:
        """Both ways give their picks the same names, so that later sentences can follow either."""
        condition, self.pronouns.names = self._condition(when), names
        if isinstance(usual, fx.Sequence) and usual.joint != "also":
            return fx.Unknown(step_bearings(sentence), words=sentence)
        return fx.If(condition, in_order(self._sentence([], sentence)), usual)

    def _sentence(self, steps: list[AnyStep], sentence: str) -> list[AnyStep]:
        whole = plain(sentence)
        if said := best("sentence", whole.text):
            grants = (fx.Grant(replace(each, optional=whole.optional), "stay") for each in said)
            return [*steps, *map(self.pronouns.resolved, grants)]
        clauses = clauses_of(sentence)
        if len(clauses) > MOST_CLAUSES or len(re.findall("(る|た)時、", sentence)) > 2:
            return [*steps, fx.Unknown(words=sentence)]
        joint, count = (best("joint", clauses[0].text) if clauses else None) or (None, None)
        last = steps[-1] if steps else None
        # A draw has no cards to count.
        reached = self.pronouns.resolved(fx.Count(done(""))) if count and "引" not in clauses[0].text else None
        deed = self._earlier_deed(clauses[0].text, last) if joint == "if-done" else None
        if deed and reached:
            reached = fx.Count(deed)
        step = self._clauses(clauses[bool(joint) :])
        if deed:
            step, joint = fx.If(fx.Exists(deed), step), "after"
        if reached and count and count > 1:
            step = fx.If(fx.Between(reached, count), step)
        if joint == "otherwise":
            if isinstance(last, fx.If) and last.otherwise is None:
                return [*steps[:-1], replace(last, otherwise=step)]
            return [*steps, fx.If(fx.UnknownCondition(clauses[0].text), step)]
        return [*steps[:-1], following(last, joint, step)] if last and joint not in (None, "also") else [*steps, step]

    def _earlier_deed(self, words: str, last: AnyStep | None) -> Selector | None:
        """The cards of the step that "if you did" means, if other steps have come since."""
        deed = next((deed for deed, *_ in JAPANESE.search("deed", words_of(words))), None)
        cards = self.pronouns.deeds.get(done(deed)) if deed and deed != "reveal" else None
        latest = [*fx.find(fx.Step, last)][-1:]
        return cards if isinstance(cards, fx.Ref) and latest and latest[0].name != cards.name else None

    def _clauses(
        self, clauses: Sequence[Clause], lasts: fx.Duration = "stay", doers: tuple[Player, ...] = ("you",)
    ) -> AnyStep:
        """A clause that is no step governs those after it. A closing てよい reaches back to the last condition."""
        steps: list[AnyStep] = []
        for at, clause in enumerate(clauses):
            text, rest = clause.text.removeprefix("さらに"), clauses[at + 1 :]
            if doer := _DOER.match(text):
                doers, text = _DOERS[doer[1]], text[doer.end() :]
            if not text or best("joint", text) == ("also", None):
                continue
            if span := best("lasts", text):
                lasts = span
            elif rest and (scope := self._scope(text, doers[0], steps)):
                steps.append(scope(self._clauses([replace(each, optional=False) for each in rest], lasts, doers)))
                break
            elif rest and (governing := self._governing(text)):
                return in_order([*steps, *self._flush(), governing(self._clauses(rest, lasts, doers))])
            else:
                made = self._step(text, lasts, doers)
                steps += made
                # Words that are neither understood nor a step may say when the rest holds.
                if rest and not ends_in_a_verb(text) and any(fx.find(fx.Unknown | fx.UnknownAbility, made)):
                    return in_order([*steps, fx.If(fx.UnknownCondition(text), self._clauses(rest, lasts, doers))])
        step = in_order([*steps, *self._flush()])
        return fx.May(step, doers[-1]) if clauses and clauses[-1].optional and self.at_once else step

    def _flush(self) -> list[AnyStep]:
        picked, self.picked = self.picked, None
        return [fx.Choose(picked)] if picked else []

    def _scope(self, text: str, player: Player, steps: list[AnyStep]) -> Callable[[AnyStep], AnyStep] | None:
        """A "for each", or a pick whose total is limited."""
        if text.endswith("につき"):
            count = self.pronouns.resolved(best("for-each", text) or fx.UnknownAmount(text))
            steps += self._flush()
            return lambda step: for_each(step, count, at_once=self.at_once)
        if self.at_once and (limited := best("limited-pick", text)):
            choice, gauge, most = self.pronouns.resolved(for_player(limited, player))
            steps += [*self._flush(), fx.Choose(choice)]
            within = fx.Between(fx.Total(gauge, fx.Ref(choice.name)), None, most)
            allowed = fx.Question(f"the pick stands, though its total {gauge} is over the limit (合計)")
            return lambda step: fx.If(fx.Some((within, allowed)), step)
        return None

    def _governing(self, text: str) -> Callable[[AnyStep], AnyStep] | None:
        # Damage destroys only once the ability has resolved, so that is waited for.
        if self.at_once and ("ダメージ" in text or text.endswith(("時", "に"))) and (awaited := best("awaited", text)):
            events: tuple[fx.Trigger, ...] = self.pronouns.resolved(awaited)
            self.pronouns.set_off_by(events)
            lasts: fx.Duration | None = None if isinstance(events[0], fx.Moment) else "turn"
            return lambda step: in_order([fx.Later(each, step, lasts) for each in events])
        if not text.endswith(("場合", "ならば", "時", "際")) and best("condition", text) is None:
            return None
        condition = self._condition(text)
        return lambda step: fx.If(condition, step)

    def _condition(self, text: str) -> fx.Condition:
        condition: fx.Condition = self.pronouns.resolved(best("condition", text) or fx.UnknownCondition(text))
        if last := [*fx.find(fx.Between | fx.Exists, condition)][-1:]:
            self.pronouns.counted = last[0].amount if isinstance(last[0], fx.Between) else fx.Count(last[0].cards)
            # It has singled out a Z/X, which a そのゼクス after it means.
            if isinstance(last[0], fx.Exists) and conditions.is_one_other(last[0].cards):
                self.pronouns.mention(last[0].cards)
        elif isinstance(condition, fx.UnknownCondition):
            self.pronouns.counted = fx.UnknownAmount("that many")
        return condition

    def _step(self, text: str, lasts: fx.Duration, doers: tuple[Player, ...]) -> list[AnyStep]:
        if seen := best("look", text):
            return self._looks_at(for_player(seen, doers[0]))
        step = best("step", text) if self.at_once else None
        if step == NOTHING:
            return []
        if isinstance(step, fx.Choose):
            before, earlier = self._flush(), self.pronouns.chosen
            self.picked = self.pronouns.resolved(fx.either(*(for_player(step.cards, each) for each in doers)))
            self.pronouns.chosen = fx.either(earlier if before else None, self.pronouns.chosen)
            if text.endswith("公開する"):
                self.pronouns.did(self.pronouns.chosen, "reveal")
            return before
        if isinstance(step, fx.Reveal):
            self.pronouns.did(self.pronouns.resolved(IT), "reveal")
            return []
        if step:
            each_way = fx.distinct(for_player(step, player) for player in doers)
            return [made for each in each_way for made in self._acted(each)]
        if (said := best("said", text)) is not None:
            each_way = fx.distinct(for_player(each, player) for each in said for player in doers)
            return [made for each in each_way for made in self._acted(fx.Grant(each, lasts))]
        return [*self._flush(), self._unread(text, lasts, doers)]

    def _unread(self, text: str, lasts: fx.Duration, doers: tuple[Player, ...]) -> AnyStep:
        if self.at_once and lasts == "stay":
            self.pronouns.lose_track()
            return fx.Unknown(step_bearings(text), words=text)
        if "ゼクス" in text and "そのゼクス" not in text:
            self.pronouns.lose_track()
        return fx.Grant(
            self.pronouns.resolved(unread_ability(text, "opponent" if doers == ("opponent",) else None)), lasts
        )

    def _looks_at(self, seen: Selector) -> list[AnyStep]:
        top = seen if isinstance(seen, Choice) else None
        self.pronouns.looked_at, self.pronouns.left = (top.among, top.most) if top else (seen, None)
        if top is None or top.most != 1:
            self.pronouns.did(_SEEN, "reveal")
            self.pronouns.mentions.append(Mention(_SEEN, on_a_square=False, is_zx=False))
            return []
        steps = [*self._flush(), fx.Choose(self.pronouns.resolved(top))]
        self.pronouns.did(self.pronouns.chosen, "reveal")
        return steps

    def _acted(self, step: AnyStep) -> list[AnyStep]:
        """A pick goes into the first verb that acts on it."""
        on_a_square = isinstance(step, fx.Grant | fx.Damage | fx.Destroy) and all(
            each.stat == "power" for each in fx.find(fx.Boost, step)
        )
        pick = self.picked if getattr(step, "cards", None) == IT else None
        if pick:
            self.picked = None
        before = self._flush()
        step = self.pronouns.resolved(step, on_a_square=on_a_square)
        step = replace(step, cards=pick) if pick else step
        if (
            isinstance(step, fx.Move)
            and (step.cards, step.to) == (_SEEN, "deck")
            and "deck" in fx.places_of(self.pronouns.looked_at)
        ):
            return before
        actor = step.ability if isinstance(step, fx.Grant) else step
        if (cards := getattr(actor, "cards", None)) and cards not in (fx.ANY, AMONG_THEM, THEIR_OWN):
            step = self.pronouns.note(step, cards)
        if isinstance(step, fx.Grant) and isinstance(step.ability, fx.Lends):
            step = replace(step, ability=self._lending(step.ability))
        return [*before, step]

    def _lending(self, lends: fx.Lends) -> fx.AnyAbility:
        effects = tuple(effect for each in lends.effects for effect in self.quoted(each.number or 0))
        return replace(lends, effects=effects) if effects else fx.UnknownAbility(("anything",), words="以下の能力")
