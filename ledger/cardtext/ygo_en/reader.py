"""A printed card in, and its effects out.

This module, with `unmarked`, tells what kind each sentence is, which can depend on those before it. `continuous` and
`activated` then read it. What the grammar cannot read is given its reach by `bearings`.
"""

from typing import Literal

from msgspec.structs import replace

from ledger.cardtext.grammar import MOST_WORDS, Words
from ledger.cardtext.ygo_en import continuous, wordings  # noqa: F401 (it fills the grammar)
from ledger.cardtext.ygo_en.activated import Draft
from ledger.cardtext.ygo_en.amounts import SPOKEN_NUMBERS
from ledger.cardtext.ygo_en.bearings import bearings
from ledger.cardtext.ygo_en.bullets import bullet_condition, label_condition
from ledger.cardtext.ygo_en.clauses import Clause, Said, under
from ledger.cardtext.ygo_en.conditions import SOMETIMES
from ledger.cardtext.ygo_en.english import ENGLISH
from ledger.cardtext.ygo_en.excerpts import Excerpt, is_marked
from ledger.cardtext.ygo_en.frame import Frame
from ledger.cardtext.ygo_en.heads import Head
from ledger.cardtext.ygo_en.pending import Pending, Role
from ledger.cardtext.ygo_en.pronouns import HELD, SOME, Pronoun, is_one_card, meaning_it
from ledger.cardtext.ygo_en.remarks import apply_limit, apply_timing, apply_way
from ledger.cardtext.ygo_en.unmarked import kind_of, unstated_trigger
from ledger.cardtext.ygo_en.words import BULLET, MOST_CHARACTERS, MOST_SENTENCES, QUOTE, sentences_of, words_of
from ledger.events import Printing
from ledger.events import effects as fx
from ledger.events.effects import EQUIPPED, THIS, Effect, UnknownAbility


def read_card(card: Printing, only: Excerpt | None = None) -> tuple[Effect, ...]:
    if len(card.text) + len(card.pendulum_text) > MOST_CHARACTERS:
        return (fx.unreadable(f"{card.pendulum_text}\n{card.text}".strip()),)
    scale, main = only or (None, None)
    of_its_scale = _Reader(Frame(card, as_a_scale=True)).read(card.pendulum_text, scale)
    found = (*of_its_scale, *_Reader(Frame(card)).read(card.text, main))
    numbers = iter(range(1, len(found) + 1))
    return tuple(
        replace(each, number=next(numbers)) if each.is_activated and (each.body or each.costs or each.targets) else each
        for each in fx.changed(found, _left_open)
    )


def _left_open(part: object) -> object:
    """A pronoun that was never given its meaning; and what is in a Deck, which a log need not list."""
    if isinstance(part, Pronoun):
        return SOME
    if isinstance(part, UnknownAbility) and part.bears_on == ("permission",):
        return replace(part, cards=None, condition=None)
    if part in SPOKEN_NUMBERS:
        return fx.UnknownAmount("that many")
    if isinstance(part, fx.Count | fx.Total | fx.Exists) and fx.In("deck") in fx.find(fx.In, part.cards):
        return fx.UnknownCondition("in the deck") if isinstance(part, fx.Exists) else fx.UnknownAmount("in the deck")
    return part


class _Reader:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        # It does its work as it resolves, and then goes.
        self.one_shot = frame.goes_once_used
        self.found: list[Effect | Pending] = []
        self.later_limit: fx.Limit | None = None
        self.passed_an_effect = False
        # From sentences that stand apart from the card's own effect: a price for playing it early, and its bans.
        self.early_price: fx.AnyStep | None = None
        self.bans: list[tuple[str, Words]] = []
        # From the sentences so far: the effect that is being described, what "it" means, and what leads a list.
        self.open: Pending | None = None
        self.it: fx.Selector | None = EQUIPPED if frame.card.kind == "equip" else None
        self.lead: tuple[Pending | None, Words] = None, ()
        # The cards to which the bullets that follow give their effects.
        self.borrowers: fx.Selector | None = None

    def read(self, text: str, only: tuple[int, ...] | None) -> list[Effect]:
        for count, each in enumerate(sentences_of(text)):
            if only is not None and count not in only:
                self._pass_over(each)
                continue
            words, leader = self._words(each), self.lead[0]
            if not count and self.frame.lists_materials and each[-1] not in ".)":
                self.found.append(Effect(kind="procedure", text=each))
            elif not words or (self.frame.has_flavour_text and not ENGLISH.opening("about-the-card", words)):
                self.found.append(Effect(kind="remark", text=each))
            elif count >= MOST_SENTENCES or len(words) > MOST_WORDS:
                self.found.append(fx.unreadable(each))
            elif each.startswith(BULLET):
                self._bullet(each, words)
            elif leader and leader.draft.bullets and _goes_on_a_bullet(text, each, words):
                leader.draft.bullets[-1].carry_on(each, words)
            else:
                self._sentence(each, words)
                if not (leader and leader.draft.awaits_bullets and _is_a_passing_remark(words)):
                    self.lead = self.open if self.found[-1:] == [self.open] else None, words
        return [self._finished(each) if isinstance(each, Pending) else each for each in self.found]

    def _pass_over(self, text: str) -> None:
        if not text.startswith(BULLET):
            self.open, self.lead = None, (None, ())
            self.passed_an_effect |= is_marked(text)

    def _words(self, text: str) -> Words:
        name = self.frame.card.name
        if not self.frame.is_modern:
            for before in ("When", "attacking"):
                text = text.replace(f"{before} {QUOTE}{name}{QUOTE}", f"{before} this card")
        return words_of(text.replace(QUOTE + name + QUOTE, QUOTE + name.replace(QUOTE, "") + QUOTE))

    @property
    def _effects(self) -> list[Pending]:
        return [each for each in self.found if isinstance(each, Pending)]

    @property
    def _has_an_effect(self) -> bool:
        """One that its own card's move sets off is left out, as it can stand before the card's own."""
        return self.passed_an_effect or any(not each.draft.waits_for_its_own_move for each in self._effects)

    def _sentence(self, text: str, words: Words) -> None:
        if self.borrowers and ENGLISH.opening("a-remark", words):
            # A limit can stand between such a sentence and its bullets.
            self.found.insert(-1, Effect(kind="remark", text=text))
            return
        if ENGLISH.has("exemption", words) and self.found and isinstance(last := self.found[-1], Effect):
            self.found[-1] = replace(last, abilities=under(last.abilities, SOMETIMES))
        self.borrowers = next(iter(ENGLISH.readings("lending", words, wildcards=False)), None)
        if self.borrowers:
            self._lending(text, self.borrowers)
        elif not self._stock_sentence(text, words):
            self._effect(text, words)

    def _lending(self, text: str, borrowers: fx.Selector) -> None:
        lends = fx.Lends(meaning_it(borrowers, None), ())
        places = ("anywhere",) if fx.is_for_a_host(lends) else self.frame.home
        self.open = None
        self.found.append(Effect(kind="continuous", text=text, places=places, abilities=(lends,)))

    def _stock_sentence(self, text: str, words: Words) -> bool:
        """Reads it if it is one of those that many cards share, and that are no effect of their own."""
        if condition := _older_condition(words):
            pending = self.open or self._begin(Draft("", older=not self.frame.is_modern), "card")
            pending.draft.texts.append(text)
            pending.draft.read_head(condition)
        elif ENGLISH.opening("a-remark", words):
            self._remark(text, words)
        elif self.open and ENGLISH.readings("quick-if", words):
            self.open.draft.texts.append(text)
            apply_timing(words, self.open)
        elif ENGLISH.opening("trap-monster", words):
            no_trap = fx.CountsAs(THIS, fx.NOT_A_TRAP, condition=continuous.AS_A_MONSTER)
            self._add(text, (no_trap,) if "not" in words else ())
        elif ENGLISH.opening("identity", words):
            clause = continuous.understand(words, None)
            self._add(text, clause.said if clause else (UnknownAbility(("traits",), THIS),), ("anywhere",))
        elif not self.frame.is_monster and words[-1] == "activation" and (ends := ENGLISH.readings("expiry", words)):
            self._expiry(text, ends[0])
        elif ENGLISH.has("second-summon", words):
            self._remark(text, words)
            self.open = None
        else:
            return False
        return True

    def _expiry(self, text: str, moment: fx.Moment) -> None:
        """Its time runs from its activation. That it then goes is no effect, and so cannot be negated."""
        played = next((each for each in self._effects if each.role == "card"), None)
        draft = (played or self._begin(Draft(""), "card")).draft
        draft.texts.append(text)
        draft.body, self.open = fx.joined(draft.body, "also", fx.Later(moment, fx.Invoke(THIS, "expired"))), None

    def _remark(self, text: str, words: Words) -> None:
        effects = [each for each in self._effects if each.role != "continuous"]
        which, limit = next(iter(ENGLISH.readings("limit", words)), ("", None))
        if which == "card" and not any(each.role == "card" for each in effects):
            # The limit is all that the text says of the card's activation.
            effects.append(self._begin(Draft(text), "card"))
            self.open = None
        else:
            self.found.append(Effect(kind="remark", text=text))
        if limit:
            self.later_limit = limit if which.endswith("later") else None
            apply_limit(which, limit, [] if self.later_limit else effects)
        elif effects:
            apply_timing(words, effects[-1])
            apply_way(words, effects[-1])

    def _effect(self, text: str, words: Words) -> None:
        is_a_spell_or_trap = not self.frame.is_monster
        done_at_once = self.one_shot and not ENGLISH.has("from-a-pile", words)
        if either := next(ENGLISH.search("either-or", words), None):
            self._either_or(text, words[: either[1]], words[either[2] :])
        elif ";" in words or ":" in words[:-1] or ENGLISH.opening("played-by", words):
            first = is_a_spell_or_trap and not self._has_an_effect
            self._activated(text, words, played=first and ENGLISH.has("becomes-a-monster", words))
        elif is_a_spell_or_trap and ENGLISH.has("from-the-hand", words):
            self._early(text, words)
        elif is_a_spell_or_trap and not self.open and self._says_how_it_is_played(words):
            self._activated(text, words, played=True)
        elif self.one_shot and not (self.open and self.open.role == "card") and ENGLISH.has("unanswerable", words):
            self.bans.append((text, words))
        elif done_at_once and not self.open:
            self._activated(text, words)
        elif self.open and (done_at_once or self._carries_on(words)):
            self.open.draft.carry_on(text, words)
        else:
            self._unmarked(text, words)

    def _says_how_it_is_played(self, words: Words) -> bool:
        brings_a_monster = (
            self.frame.card.kind == "equip" and not self._has_an_effect and words[0] in ("special", "place")
        )
        return brings_a_monster or bool(ENGLISH.opening("becomes-a-monster", words))

    def _early(self, text: str, words: Words) -> None:
        """It can be activated from the hand, or as soon as it is Set, and there may be a price for that."""
        cut = words.index("by") if "by" in words else len(words)
        allowed = words[: cut - (words[cut - 1] == ",")]
        self._continuous(text, words, continuous.understand(allowed, None), places=("hand", "set"))
        self.early_price = Draft("").read((*words[cut:], ";")).cost if words[cut:] else None

    def _either_or(self, text: str, head: Words, rest: Words) -> None:
        """A Union monster's two effects are printed as one."""
        cut = next((at for at in range(len(rest)) if rest[at : at + 2] == ("or", ":")), len(rest))
        pending = self._activated(text, (*head[:-1], ":", "you", "can", "activate", "1", "of", "this", "effect", ";"))
        pending.draft.bullets += [Draft("").read(words) for words in (rest[: cut - 1], rest[cut + 2 :]) if words]
        self.it = EQUIPPED

    def _carries_on(self, words: Words) -> bool:
        """Whether it belongs to the effect before it. If that is in doubt, it is taken as continuous."""
        if ENGLISH.opening("stands-alone", words):
            return False
        about_what_stays = self.it in (EQUIPPED, HELD) or ENGLISH.has("about-what-stays", words)
        refers_back = ENGLISH.opening("refers-back", words) or ENGLISH.has("points-back", words)
        return ENGLISH.has("for-a-time", words) or bool(refers_back and not about_what_stays)

    def _unmarked(self, text: str, words: Words) -> None:
        self.open = None
        if self.frame.is_monster and (ban := continuous.summoning_ban(words)):
            self._add(text, (ban,), ("anywhere",), is_a_procedure=True)
            return
        if ENGLISH.has("in-addition", words) and not bearings(words):
            self._add(text, ())
            return
        clause = continuous.understand(words, self.it)
        match kind_of(words, clause, self.frame, opens_the_card=not (self.found or self.it)):
            case "procedure":
                places = continuous.off_the_field(words) or self.frame.home
                self._add(
                    text,
                    continuous.of_a_procedure(words),
                    places,
                    is_a_procedure=True,
                    body=continuous.summon_of(words),
                )
                self.it = self.it or THIS
            case "activated":
                self._activated(text, words)
            case "set-off":
                self._set_off(text, words)
            case "continuous":
                self._continuous(text, words, clause)

    def _set_off(self, text: str, words: Words) -> None:
        """In an older text, what is done in a later phase or to a picked card does start a chain."""
        draft = Draft(text, self.it, older=not self.frame.is_modern).read(words)
        in_another_phase = ENGLISH.has("another-phase", words)
        picks = any(
            each.how == "pick" and not isinstance(each.among, fx.Extreme) for each in fx.find(fx.Choice, draft.body)
        )
        starts_a_chain = draft.older and (in_another_phase or (picks and draft.head.triggers and words[0] != "each"))
        pending = self._begin(draft, "effect" if starts_a_chain else "continuous")
        draft.take_its_moment()
        if not draft.head.triggers and not starts_a_chain:
            draft.head += Head((unstated_trigger(words, draft.head),))
        pending.abilities = continuous.of_past_turns(words) if in_another_phase else ()

    def _continuous(
        self, text: str, words: Words, clause: Clause | None, only_if: fx.Condition | None = None, places: Words = ()
    ) -> None:
        said = clause.said if clause else continuous.not_understood(words)
        away = continuous.off_the_field(words)
        if clause and clause.subject and self.it not in (EQUIPPED, HELD):
            self.it = clause.subject if is_one_card(clause.subject) else None
        if ENGLISH.has("unstoppable", words) and not ENGLISH.has("summon-unstoppable", words):
            said += (UnknownAbility(("anything",), after="negation", words="cannot be negated"),)
        if any(isinstance(each, UnknownAbility) and each.bears_on == ("substitution",) for each in said):
            places = ("anywhere",)
        if away and any(each.relation == "made-from" for each in fx.find(fx.Related, said)):
            lends = continuous.as_its_product_s(text, said)
            self.found.append(Effect(kind="continuous", text=text, places=("anywhere",), abilities=(lends,)))
            return
        sure = not away or all(isinstance(each, fx.Save | fx.CountsAs) for each in said)
        self._add(text, under(said, only_if if sure else SOMETIMES), places or away or self.frame.home)

    def _add(
        self,
        text: str,
        said: Said,
        places: Words = ("field",),
        *,
        is_a_procedure: bool = False,
        body: fx.Summon | None = None,
    ) -> None:
        if self.frame.as_a_scale:
            said = under(said, fx.Exists(fx.both(THIS, fx.In("pendulum-zone"))))
        elif self.frame.is_monster:
            said = tuple(map(continuous.as_a_monster, said))
        elif self.frame.card.kind == "equip":
            said = fx.changed(said, continuous.other_than_the_equipped)
        kind: Literal["procedure", "continuous", "remark"]
        kind = "procedure" if is_a_procedure else "continuous" if said else "remark"
        self.found.append(Effect(kind=kind, text=text, places=places, abilities=said, body=body))

    def _begin(self, draft: Draft, role: Role) -> Pending:
        self.open = pending = Pending(draft, role)
        if self.later_limit:
            draft.head += Head(limits=(self.later_limit,))
        self.found.append(pending)
        return pending

    def _activated(self, text: str, words: Words, *, played: bool = False) -> Pending:
        draft = Draft(text, self.it if self.it == HELD else None, older=not self.frame.is_modern)
        # With no colon, a phase tells when a Spell or Trap does its work, and not when it is activated.
        headless = self.one_shot and not self.open and ":" not in words and ENGLISH.opening("moment", words)
        draft.read(words, headless=bool(headless))
        if self.found and isinstance(last := self.found[-1], Pending) and draft.completes(last.draft):
            draft.texts, draft.head = last.draft.texts + draft.texts, last.draft.head + draft.head
            self.found.pop()
        pending = self._begin(draft, "card" if played or self._plays_the_card(draft, words) else "effect")
        steps = draft.cost, draft.body
        if any(THIS in fx.terms(each.cards) for each in fx.find(fx.Equip, draft.body)):
            # A Trap that equips itself stays.
            self.it, self.one_shot = EQUIPPED, False
        elif pending.role == "card" and not self.one_shot and self.it is None and any(fx.find(fx.Choice, steps)):
            self.it = HELD if any(fx.find(fx.Target | fx.Choose | fx.Summon, steps)) else None
        elif self.it not in (EQUIPPED, HELD):
            self.it = None
        return pending

    def _plays_the_card(self, draft: Draft, words: Words) -> bool:
        """Whether it is what a Spell or Trap does as it is itself activated."""
        if draft.head.on_activation or ENGLISH.opening("played-by", words):
            return True
        if self.frame.is_monster or self._has_an_effect or draft.waits_for_its_own_move:
            return False
        if draft.older and len(draft.texts) > 1:
            return True
        unprompted = not (draft.head.triggers or draft.optional)
        if self.one_shot:
            return (draft.older and unprompted) or not draft.is_used_in_the_gy
        # A card that stays offers its later effects with "you can", or for a price.
        has_a_price = any(draft.older or not isinstance(each, fx.Target) for each in fx.in_turn(draft.cost))
        offered = draft.head.limits or has_a_price
        return unprompted and (self.frame.card.kind == "equip" or not offered)

    def _bullet(self, text: str, words: Words) -> None:
        """A bullet is one choice within an effect, or something that the card has only at times."""
        effect, lead = self.lead
        cut = words.index(":") if ":" in words[:9] and not ENGLISH.opening("opens-a-head", words) else -1
        last = self.found[-1] if self.borrowers else None
        if isinstance(last, Effect) and isinstance(lends := last.abilities[0], fx.Lends):
            lends = replace(lends, effects=(*lends.effects, Draft(text).read(words).lent()))
            self.found[-1] = replace(last, text=f"{last.text} {text}", abilities=(lends,))
        elif effect:
            labelled = cut > 0 and not ENGLISH.has("aside", words[:cut])
            bullet = Draft(text).read(words[cut + 1 :] if labelled else words)
            bullet.head += Head(condition=label_condition(lead, words[:cut])) if labelled else Head()
            effect.draft.bullets.append(bullet)
        else:
            self._at_times(text, words[: max(cut, 0)], words[cut + 1 :] or words)

    def _at_times(self, text: str, label: Words, words: Words) -> None:
        """A bullet that is an effect of its own, which the card has when its label or the list's lead says."""
        lead, self.open = self.lead[1], None
        listed = ENGLISH.opening("a-remark", lead) and not label
        # The sentence before a list of positions is about something else.
        condition = None if listed else bullet_condition(() if "while" in label else lead, label)
        away = continuous.off_the_field(lead)
        offered = ENGLISH.has("offered", words) and not ENGLISH.has("never-activated", words)
        if ";" in words or ":" in words or words[0] == "when" or offered:
            self._activated(text, words).draft.head += Head(condition=condition)
        else:
            clause = None if away else continuous.understand(words, self.it or THIS)
            self._continuous(text, words, clause, condition, away)

    def _finished(self, pending: Pending) -> Effect:
        if pending.role == "card":
            for ban in self.bans:
                pending.draft.carry_on(*ban)
            if self.early_price:
                price, cost = fx.May(self.early_price), pending.draft.cost
                pending.draft.cost = fx.Sequence((price, cost)) if cost else price
        return pending.finished(self.frame, stays=not self.one_shot)


def _older_condition(words: Words) -> Words:
    """The rest of "Activate only when ...", which is the head of the card's activation."""
    opening = ENGLISH.opening("older-condition", words)
    rest = words[opening[1] :] if opening and ";" not in words and ":" not in words else ()
    return rest if rest and rest[0] in ("when", "if", "during") else ()


def _is_a_passing_remark(words: Words) -> bool:
    """Such as a limit that stands between an effect and its bullets."""
    return bool(ENGLISH.opening("a-remark", words)) and "following" not in words


def _goes_on_a_bullet(text: str, sentence: str, words: Words) -> bool:
    on_its_line = any(line.startswith(BULLET) and sentence in line for line in text.splitlines())
    return on_its_line and not (is_marked(sentence) or ENGLISH.opening("a-remark", words))
