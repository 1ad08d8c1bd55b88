"""A printed card in, and its effects out.

This module tells what kind each sentence is, which can depend on those before it. `continuous` and `activated` then
read it. What the grammar cannot read is given its reach by `bearings`.
"""

from msgspec.structs import replace

from ledger.cardtext.grammar import MOST_WORDS, Words
from ledger.cardtext.ygo_en import continuous, wordings  # noqa: F401 (it fills the grammar)
from ledger.cardtext.ygo_en.activated import Draft
from ledger.cardtext.ygo_en.amounts import THAT_MANY
from ledger.cardtext.ygo_en.bearings import bearings
from ledger.cardtext.ygo_en.bullets import bullet_condition, label_condition
from ledger.cardtext.ygo_en.checks import checked
from ledger.cardtext.ygo_en.clauses import Clause, Said, under
from ledger.cardtext.ygo_en.conditions import OWN_TURN, SOMETIMES
from ledger.cardtext.ygo_en.english import ENGLISH
from ledger.cardtext.ygo_en.excerpts import Excerpt, is_marked
from ledger.cardtext.ygo_en.heads import Head, head_and_body, read_head
from ledger.cardtext.ygo_en.pronouns import HELD, SOME, Pronoun, flattened, is_one_card, meaning_it
from ledger.cardtext.ygo_en.words import BULLET, MOST_CHARACTERS, MOST_SENTENCES, QUOTE, sentences_of, words_of
from ledger.events import Printing
from ledger.events import effects as fx
from ledger.events.effects import EQUIPPED, THIS, Effect, UnknownAbility

_FROM_THE_EXTRA_DECK = {"fusion", "synchro", "xyz", "link"}
_NOT_ITS_OWNER_S = fx.Not(fx.Side(fx.Holder(THIS, owner=True)))


def read_card(card: Printing, only: Excerpt | None = None) -> tuple[Effect, ...]:
    if len(card.text) + len(card.pendulum_text) > MOST_CHARACTERS:
        return (fx.unreadable(f"{card.pendulum_text}\n{card.text}".strip()),)
    scale, main = only or (None, None)
    found = (*_Reader(card, as_a_scale=True).read(card.pendulum_text, scale), *_Reader(card).read(card.text, main))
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
    if part == THAT_MANY:
        return fx.UnknownAmount("that many")
    if isinstance(part, fx.Count | fx.Total | fx.Exists) and fx.In("deck") in fx.find(fx.In, part.cards):
        return fx.UnknownCondition("in the deck") if isinstance(part, fx.Exists) else fx.UnknownAmount("in the deck")
    return part


class _Pending:
    """An effect in its place on the card, while later sentences can still add to it."""

    def __init__(self, draft: Draft, kind: str) -> None:
        self.draft, self.kind = draft, kind
        self.abilities: Said = ()
        self.quick_if: fx.Condition | None = None


class _Reader:
    def __init__(self, card: Printing, *, as_a_scale: bool = False) -> None:
        self.card, self.tags = card, {tag.lower() for tag in (*card.tribes, *card.types)}
        self.monster = card.kind in ("monster", "pendulum", "token")
        self.as_a_scale, self.home = as_a_scale, ("pendulum-zone",) if as_a_scale else ("field",)
        # It does its work as it resolves, and then goes.
        self.one_shot = card.kind in ("spell", "trap") and "continuous" not in self.tags
        # Today's texts give every activated effect a colon or a semicolon.
        self.modern = any(mark in card.text.replace("FLIP:", "") + card.pendulum_text for mark in ":;")
        self.found: list[Effect | _Pending] = []
        self.later_limit: fx.Limit | None = None
        self.passed_an_effect = False
        # From sentences that stand before the card's own effect: a price for playing it early, and a ban on answers.
        self.early_price: fx.AnyStep | None = None
        self.ban: tuple[str, Words] | None = None
        # From the sentences so far: the effect that is being described, what "it" means, and what leads a list.
        self.open: _Pending | None = None
        self.it: fx.Selector | None = EQUIPPED if card.kind == "equip" else None
        # The cards to which the bullets that follow give their effects.
        self.borrowers: fx.Selector | None = None
        self.lead: tuple[_Pending | None, Words] = None, ()

    def read(self, text: str, only: tuple[int, ...] | None) -> list[Effect]:
        # DuelingBook does not mark a Ritual or Extra Deck monster that has an effect.
        flavour = self.monster and not self.as_a_scale and "effect" not in self.tags and "normal" in self.tags
        for count, each in enumerate(sentences_of(text)):
            if only is not None and count not in only:
                self._pass_over(each)
                continue
            words = self._words(each)
            if not (count or self.as_a_scale) and self.tags & _FROM_THE_EXTRA_DECK and each[-1] not in ".)":
                self.found.append(Effect(kind="procedure", text=each))
            elif not words or (flavour and not each.startswith("(")):
                self.found.append(Effect(kind="remark", text=each))
            elif count >= MOST_SENTENCES or len(words) > MOST_WORDS:
                self.found.append(fx.unreadable(each))
            elif each.startswith(BULLET):
                self._bullet(each, words)
            elif self.lead[0] and self.lead[0].draft.bullets and _goes_on_a_bullet(text, each, words):
                self.lead[0].draft.bullets[-1].carry_on(each, words)
            else:
                self._sentence(each, words)
                # A limit can stand between an effect and its bullets.
                if not (
                    self.lead[0]
                    and not self.lead[0].draft.bullets
                    and ENGLISH.opening("a-remark", words)
                    and "following" not in words
                    and any(fx.find(fx.Bullets, self.lead[0].draft.body))
                ):
                    self.lead = self.open if self.found[-1:] == [self.open] else None, words
        return [self._finished(each) if isinstance(each, _Pending) else each for each in self.found]

    def _pass_over(self, text: str) -> None:
        if not text.startswith(BULLET):
            self.open, self.lead = None, (None, ())
            self.passed_an_effect |= is_marked(text)

    def _words(self, text: str) -> Words:
        name = QUOTE + self.card.name + QUOTE
        if not self.modern:
            for before in ("When", "attacking"):
                text = text.replace(f"{before} {name}", f"{before} this card")
        return words_of(text.replace(name, QUOTE + self.card.name.replace(QUOTE, "") + QUOTE))

    def _sentence(self, text: str, words: Words) -> None:
        opening = ENGLISH.opening("older-condition", words)
        condition = (
            words[opening[1] :] if opening and words[opening[1] :][:1] in (("when",), ("if",), ("during",)) else ()
        )
        last = self.found[-1] if self.found else None
        if self.borrowers and ENGLISH.opening("a-remark", words):
            # A limit can stand between such a sentence and its bullets.
            self.found.insert(-1, Effect(kind="remark", text=text))
            return
        self.borrowers = next(iter(ENGLISH.readings("lending", words, wildcards=False)), None)
        if ENGLISH.has("exemption", words) and isinstance(last, Effect):
            self.found[-1] = replace(last, abilities=under(last.abilities, SOMETIMES))
        if self.borrowers:
            lends = fx.Lends(meaning_it(self.borrowers, None), ())
            places = ("anywhere",) if fx.is_for_a_host(lends) else self.home
            self.open = None
            self.found.append(Effect(kind="continuous", text=text, places=places, abilities=(lends,)))
        elif condition and ";" not in words and ":" not in words:
            self._condition(text, condition)
        elif ENGLISH.opening("a-remark", words):
            self._remark(text, words)
        elif self.open and (quick := ENGLISH.readings("quick-if", words)):
            self.open.draft.texts.append(text)
            self.open.quick_if = quick[0]
        elif ENGLISH.opening("trap-monster", words):
            no_trap = fx.CountsAs(THIS, fx.NOT_A_TRAP, condition=continuous.AS_A_MONSTER)
            self._add(text, (no_trap,) if "not" in words else ())
        elif ENGLISH.opening("identity", words):
            clause = continuous.understand(words, None)
            self._add(text, clause.said if clause else (UnknownAbility(("traits",), THIS),), ("anywhere",))
        elif either := next(ENGLISH.search("either-or", words), None):
            self._either_or(text, words[: either[1]], words[either[2] :])
        elif ENGLISH.has("second-summon", words):
            self._remark(text, words)
            self.open = None
        elif ";" in words or ":" in words[:-1] or ENGLISH.opening("played-by", words):
            self._activated(
                text,
                words,
                played=not self.monster and ENGLISH.has("becomes-a-monster", words) and not self._has_an_effect,
            )
        elif not self.monster and ENGLISH.has("from-the-hand", words):
            self._early(text, words)
        elif not self.monster and not self.open and ENGLISH.opening("becomes-a-monster", words):
            self._activated(text, words, played=True)
        elif self.one_shot and not self._has_an_effect and ENGLISH.has("unanswerable", words):
            self.ban = text, words
        elif self.one_shot and not ENGLISH.has("from-a-pile", words) and not self.open:
            self._activated(text, words)
        elif self.open and (self._carries_on(words) or (self.one_shot and not ENGLISH.has("from-a-pile", words))):
            self.open.draft.carry_on(text, words)
        else:
            self._unmarked(text, words)

    @property
    def _has_an_effect(self) -> bool:
        return self.passed_an_effect or any(isinstance(each, _Pending) for each in self.found)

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

    def _condition(self, text: str, words: Words) -> None:
        """ "Activate only when ..." is the head of the card's activation."""
        pending = self.open or self._begin(Draft("", older=not self.modern), "card")
        pending.draft.texts.append(text)
        pending.draft.read_head(words)

    def _remark(self, text: str, words: Words) -> None:
        self.found.append(Effect(kind="remark", text=text))
        pending = [each for each in self.found if isinstance(each, _Pending) and each.kind != "continuous"]
        for which, limit in ENGLISH.readings("limit", words)[:1]:
            if which == "card" and not any(each.kind == "card" for each in pending):
                self.found.pop()
                pending.append(self._begin(Draft(text), "card"))
                self.open = None
            meant = {"last": pending[-1:], "card": [each for each in pending if each.kind == "card"]}
            self.later_limit = limit if which.endswith("later") else None
            for each in () if self.later_limit else meant.get(which, pending):
                each.draft.head += Head(limits=(limit,))

    def _carries_on(self, words: Words) -> bool:
        """Whether it belongs to the effect before it. If that is in doubt, it is taken as continuous."""
        if ENGLISH.opening("stands-alone", words):
            return False
        about_what_stays = self.it in (EQUIPPED, HELD) or ENGLISH.has("about-what-stays", words)
        refers_back = ENGLISH.opening("refers-back", words) or ENGLISH.has("points-back", words)
        return ENGLISH.has("for-a-time", words) or bool(refers_back and not about_what_stays)

    def _unmarked(self, text: str, words: Words) -> None:
        """Without a colon or semicolon it is continuous, unless it is an older text."""
        self.open = None
        bears = bearings(words)
        clause = continuous.understand(words, self.it)
        said = tuple(filter(continuous.matters, clause.said if clause else ()))
        offered = ENGLISH.has("offered", words)
        if self.monster and (only := ENGLISH.readings("no-other-way", words)):
            self._add(text, (fx.Forbid(only[0], "special-summon", by=fx.Not(THIS)),), ("anywhere",), "procedure")
        elif self.monster and ENGLISH.has("unsummonable", words):
            doubt = UnknownAbility(("summoning",), THIS, condition=fx.Exists(fx.both(THIS, fx.Not(fx.ON_FIELD))))
            self._add(text, (doubt,), ("anywhere",), "procedure")
        elif ENGLISH.has("in-addition", words) and not bears:
            self._add(text, ())
        elif said and not continuous.is_open(said):
            self._continuous(text, words, clause)
        elif not said and words[0] != "when" and _is_a_procedure(words):
            self._add(text, continuous.of_a_procedure(words), continuous.off_the_field(words) or self.home, "procedure")
            self.it = self.it or THIS
        elif (
            ENGLISH.has("never-activated", words)
            or (ENGLISH.has("seldom-activated", words) and not offered)
            or (clause and not said and not fx.has_unknown(clause.said))
        ):
            self._continuous(text, words, clause)
        elif (
            (offered and (not self.modern or (ENGLISH.has("picking-bullets", words) and ENGLISH.has("listed", words))))
            or ENGLISH.opening("older-opening", words)
            or (words[0] == "when" and not self.modern and "destruction" not in bears)
        ):
            self._activated(text, words)
        elif self._is_set_off(words, said) or (offered and words[0] in ("if", "when", "once") and not said):
            kind = "continuous" if self.modern or not ENGLISH.has("another-phase", words) else "effect"
            pending = self._begin(Draft(text, self.it, older=not self.modern).read(words), kind)
            if not pending.draft.head.triggers and kind == "continuous":
                in_a_battle = any(fx.find(fx.Status, pending.draft.head)) and ENGLISH.has("for-a-time", words)
                unstated = fx.UnknownTrigger(after=_unstated_occasion(words))
                pending.draft.head += Head((fx.AttackMade() if in_a_battle else unstated,))
            pending.abilities = continuous.of_past_turns(words) if ENGLISH.has("another-phase", words) else ()
        elif not (self.monster or self.found or self.it) and not said and fx.UPHEAVALS.intersection(bears):
            self._activated(text, words)
        else:
            self._continuous(text, words, clause)

    def _is_set_off(self, words: Words, said: Said) -> bool:
        """It does something when an event or a moment comes, and starts no chain as far as its punctuation shows."""
        head = head_and_body(words)[0]
        triggers = read_head(head).triggers if head else ()
        if head and not said and ENGLISH.readings("battle", head[1:], wildcards=False) and ENGLISH.has("until", words):
            return True
        late = any(step in ("after-calculation", "end") for step, _, _ in ENGLISH.search("battle-step", words))
        if said and not late:
            return any(isinstance(each, fx.Moved | fx.Moment) and not getattr(each, "step", None) for each in triggers)
        if triggers and not any(isinstance(each, fx.UnknownTrigger | fx.AttackMade) for each in triggers):
            return True
        return late or "destruction" in bearings(words) or bool(not triggers and ENGLISH.has("another-phase", words))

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
        sure = all(isinstance(each, fx.Save | fx.CountsAs) for each in said)
        if any(isinstance(each, fx.Related) and each.relation == "made-from" for each in fx.parts_of(said)) and away:
            self._lend(text, said)
        else:
            self._add(text, under(said, SOMETIMES if away and not sure else only_if), places or away or self.home)

    def _lend(self, text: str, said: Said) -> None:
        """What a material says of the monster that it was used for, that monster has as its own."""
        cards = getattr(said[0], "cards", None) or SOME
        lent = Effect(
            kind="continuous",
            text=text,
            abilities=fx.swapped(fx.swapped(said, cards, THIS), fx.ENEMY, _NOT_ITS_OWNER_S),
        )
        self.found.append(
            Effect(kind="continuous", text=text, places=("anywhere",), abilities=(fx.Lends(cards, (lent,)),))
        )

    def _add(self, text: str, said: Said, places: Words = ("field",), kind: str = "continuous") -> None:
        if self.as_a_scale:
            said = under(said, fx.Exists(fx.both(THIS, fx.In("pendulum-zone"))))
        elif self.monster:
            said = tuple(map(continuous.as_a_monster, said))
        kind = kind if said or kind == "procedure" else "remark"
        self.found.append(Effect(kind=kind, text=text, places=places, abilities=said))  # type: ignore[arg-type]

    def _begin(self, draft: Draft, kind: str) -> _Pending:
        self.open = pending = _Pending(draft, kind)
        if self.later_limit:
            draft.head += Head(limits=(self.later_limit,))
        self.found.append(pending)
        return pending

    def _activated(self, text: str, words: Words, *, played: bool = False) -> _Pending:
        draft = Draft(text, self.it if self.it == HELD else None, older=not self.modern)
        # With no colon, a phase tells when a Spell or Trap does its work, and not when it is activated.
        draft.read(
            words,
            headless=self.one_shot and ":" not in words and bool(ENGLISH.opening("moment", words)) and not self.open,
        )
        if (last := self.found[-1:]) and isinstance(last[0], _Pending) and not (self.modern or last[0].draft.body):
            # It is what the card does, once the condition of the sentence before is met.
            draft.texts, draft.head = last[0].draft.texts + draft.texts, last[0].draft.head + draft.head
            self.found.pop()
        first = not self._has_an_effect
        older = (
            not self.modern
            and first
            and not self.monster
            and (
                len(draft.texts) > 1
                or not (draft.head.triggers or draft.optional or (draft.cost and not self.one_shot))
            )
        )
        # An Equip Spell that brings its own monster does so as it is activated.
        played |= self.card.kind == "equip" and first and not (draft.head.triggers or draft.optional)
        played = played or draft.head.on_activation or bool(ENGLISH.opening("played-by", words)) or older
        from_a_pile = any(
            THIS in each.parts and fx.In("graveyard") in each.parts
            for each in fx.find(fx.AllOf, (draft.cost, draft.head))
        )
        pending = self._begin(draft, "card" if played or (self.one_shot and first and not from_a_pile) else "effect")
        if any(each.cards == THIS or THIS in fx.terms(each.cards) for each in fx.find(fx.Equip, draft.body)):
            # A Trap that equips itself stays.
            self.it, self.one_shot = EQUIPPED, False
        elif (
            pending.kind == "card"
            and not self.one_shot
            and self.it is None
            and any(fx.find(fx.Choice, (draft.cost, draft.body)))
        ):
            self.it = HELD if any(fx.find(fx.Target | fx.Choose | fx.Summon, (draft.cost, draft.body))) else None
        elif self.it not in (EQUIPPED, HELD):
            self.it = None
        return pending

    def _bullet(self, text: str, words: Words) -> None:
        """A bullet is one choice within an effect, or something that the card has only at times."""
        effect, lead = self.lead
        cut = words.index(":") if ":" in words[:9] and not ENGLISH.opening("opens-a-head", words) else -1
        if (
            self.borrowers
            and isinstance(last := self.found[-1], Effect)
            and isinstance(lends := last.abilities[0], fx.Lends)
        ):
            lends = replace(lends, effects=(*lends.effects, Draft(text).read(words).lent()))
            self.found[-1] = replace(last, text=f"{last.text} {text}", abilities=(lends,))
            return
        if effect:
            labelled = cut > 0 and not ENGLISH.has("aside", words[:cut])
            bullet = Draft(text).read(words[cut + 1 :] if labelled else words)
            bullet.head += Head(condition=label_condition(lead, words[:cut])) if labelled else Head()
            effect.draft.bullets.append(bullet)
            return
        label, words, self.open = words[: max(cut, 0)], words[cut + 1 :] or words, None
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

    def _finished(self, pending: _Pending) -> Effect:
        head = pending.draft.head
        is_trap = self.card.kind == "trap" or head.as_a_trap
        if pending.kind == "card" and self.ban:
            pending.draft.carry_on(*self.ban)
        if pending.kind == "card" and self.early_price:
            price, cost = fx.May(self.early_price), pending.draft.cost
            pending.draft.cost = fx.Sequence((price, cost)) if cost else price
        answers = bool(head.triggers) and all(
            isinstance(each, fx.Activation) or getattr(each, "attempted", False) for each in head.triggers
        )
        quick = (
            head.quick
            or pending.quick_if
            or (answers and (pending.draft.waits or not self.modern))
            or (is_trap and not head.triggers)
        )
        if pending.kind == "card":
            speed = 3 if "counter" in self.tags else 2 if is_trap or "quick-play" in self.tags else 1
            blank = Effect(kind="card", speed=speed, places=("hand", "set"))
        elif pending.kind == "continuous":
            blank = Effect(kind="continuous", places=self.home)
        else:
            kind = "quick" if quick else "trigger" if head.triggers else "ignition"
            blank = Effect(kind=kind, speed=2 if quick or is_trap else 1, places=self.home)  # type: ignore[arg-type]
        effect = pending.draft.finished(blank)
        if pending.quick_if:
            usual = fx.Every((OWN_TURN, fx.During("main")))
            effect = replace(effect, condition=fx.every(effect.condition, fx.Some((pending.quick_if, usual))))
        effect = replace(effect, abilities=pending.abilities)
        return _holding(effect) if pending.kind == "card" and not self.one_shot else checked(effect)


def _goes_on_a_bullet(text: str, sentence: str, words: Words) -> bool:
    on_its_line = any(line.startswith(BULLET) and sentence in line for line in text.splitlines())
    return on_its_line and not (is_marked(sentence) or ENGLISH.opening("a-remark", words))


def _unstated_occasion(words: Words) -> tuple[fx.Occasion, ...]:
    if ENGLISH.opening("answers-an-effect", words) and "also" not in words:
        return ("effect",)
    return ("phase",) if ENGLISH.has("another-phase", words) else ()


def _is_a_procedure(words: Words) -> bool:
    revives = any(end == len(words) for _, _, end in ENGLISH.search("revival", words))
    return bool(ENGLISH.opening("procedure", words)) and not revives


def _holding(effect: Effect) -> Effect:
    """What a card that stays on the field does to its target, for no stated time, lasts as long as it stays."""
    targets = {fx.Ref(each.name) for each in fx.find(fx.Choice, effect.targets)}
    kept: list[fx.AnyAbility] = []

    def held(part: object) -> object:
        if isinstance(part, fx.Grant) and part.lasts == "stay":
            kept.append(fx.changed(part.ability, lambda each: HELD if each in targets else flattened(each)))
            return fx.Sequence(())
        return part

    body = fx.changed(effect.body, held) if targets else effect.body
    return replace(effect, body=body, abilities=(*effect.abilities, *kept))
