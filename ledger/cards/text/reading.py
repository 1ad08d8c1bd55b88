"""A printed card in, and each of its sentences out: read, of no bearing, or unread.

Start here. This module tells what kind each sentence is, which can depend on those before it. `continuous` and
`activated` then read it with the grammar, whose machinery is in `grammar`. Its rules are in `subjects`, `conditions`
and `amounts` for phrases; in `clauses`, `bullets`, `figures`, `protection`, `damage` and `presence` for what is
continuous; and in `triggers` and `effects` for what is activated. What they cannot read goes to `reach`.
"""

from msgspec.structs import replace

from ledger.cards.text import activated, continuous, kinds
from ledger.cards.text import meaning as m
from ledger.cards.text.bullets import bullet_condition
from ledger.cards.text.clauses import Clause, under
from ledger.cards.text.grammar import MOST_WORDS
from ledger.cards.text.placing import AS_A_MONSTER, off_the_field, placed
from ledger.cards.text.reach import bearings, says
from ledger.cards.text.words import BULLET, QUOTE, Words, sentences_of, words_of
from ledger.events import Printing
from ledger.events import abilities as ab
from ledger.events.sentences import ACTIVATION, Sentence, Unread
from ledger.events.statements import Grant

# Over twice the longest printed text.
MOST_CHARACTERS, MOST_SENTENCES = 3_000, 40

_UNREADABLE = (Unread(("anything", "effect", "trigger"), zones=("anywhere",)),)
_FROM_THE_EXTRA_DECK = {"fusion", "synchro", "xyz", "link"}
_WITHOUT_AN_EFFECT = {"normal", "ritual", *_FROM_THE_EXTRA_DECK}


def read_card(card: Printing) -> tuple[Sentence, ...]:
    if len(card.text) + len(card.pendulum_text) > MOST_CHARACTERS:
        return (Sentence(f"{card.pendulum_text}\n{card.text}".strip(), unread=_UNREADABLE, effect=1),)
    reader = _Reader(card)
    return (*reader.read(card.pendulum_text, as_a_scale=True), *reader.read(card.text, as_a_scale=False))


class _Reader:
    def __init__(self, card: Printing) -> None:
        self.card, self.tags = card, {tag.lower() for tag in (*card.tribes, *card.types)}
        self.monster = card.kind in ("monster", "pendulum", "token")
        # It does its work as it resolves, and then goes.
        self.one_shot = card.kind in ("spell", "trap") and "continuous" not in self.tags
        # Today's texts give every activated effect a colon or a semicolon.
        self.modern = any(mark in card.text + card.pendulum_text for mark in ":;")
        self.effects = 0
        self.as_a_scale = False
        # From the sentences so far: the effect that is being described, whether that lasts as long as its card,
        # what "it" means, and what bullets belong to.
        self.effect: int | None = None
        self.holds_on = False
        self.it: ab.Who | None = None
        self.lead: tuple[int | None, Words] = None, ()

    def read(self, text: str, *, as_a_scale: bool) -> list[Sentence]:
        self.as_a_scale, self.effect = as_a_scale, None
        self.it = m.EQUIPPED if self.card.kind == "equip" else None
        flavour = self.monster and not as_a_scale and "effect" not in self.tags and self.tags & _WITHOUT_AN_EFFECT
        read: list[Sentence] = []
        for each in sentences_of(text):
            words = self._words(each)
            materials = not (read or as_a_scale) and self.tags & _FROM_THE_EXTRA_DECK and each[-1] not in ".)"
            if materials or not words or (flavour and not each.startswith("(")):
                read.append(Sentence(each))
            elif len(read) >= MOST_SENTENCES or len(words) > MOST_WORDS:
                read.append(Sentence(each, unread=_UNREADABLE, effect=self.effect))
            elif each.startswith(BULLET):
                read.append(self._bullet(Sentence(each), words))
            else:
                if read and says(kinds.PROVISO, words):
                    doubts = continuous.in_doubt(read[-1].abilities)
                    read[-1] = replace(read[-1], abilities=(), unread=read[-1].unread + doubts)
                read.append(self._sentence(Sentence(each), words))
                self.lead = read[-1].effect, words
        return read

    def _words(self, text: str) -> Words:
        name = QUOTE + self.card.name + QUOTE
        if not self.modern:
            text = text.replace(f"When {name}", "When this card")
        return words_of(text.replace(name, QUOTE + self.card.name.replace(QUOTE, "") + QUOTE))

    def _sentence(self, sentence: Sentence, words: Words) -> Sentence:
        if (says(kinds.LIMIT, words) and not says(kinds.OLDER_CONDITION, words)) or says(kinds.REMARK, words):
            return sentence
        if says(kinds.TRAP_MONSTER, words):
            return replace(sentence, unread=(Unread(("traits",), m.SELF, condition=ab.Condition(AS_A_MONSTER)),))
        if says(kinds.IDENTITY, words):
            named = self._continuous(sentence, words, continuous.understand(words, None))
            return named if named.abilities else replace(sentence, unread=(Unread(("traits",), m.SELF, ("anywhere",)),))
        if ";" in words or ":" in words[:-1]:
            return self._activated(sentence, words)
        if self.effect is None and says(kinds.OLDER_CONDITION, words):
            return replace(sentence, unread=(Unread(("trigger",), zones=("anywhere",)),))
        if not self.one_shot and says(kinds.PLAYED_AT_A_COST, words):
            sentence = self._unmarked(sentence, words)
            return replace(sentence, unread=(*sentence.unread, activated.UNREAD_EFFECT))
        if self.one_shot and not says("would|this card is in (?:your|the) gy", words):
            return self._activated(sentence, words) if self.effect is None else self._carried_on(sentence, words)
        if self.effect is not None and self._carries_on(words):
            return self._carried_on(sentence, words)
        return self._unmarked(sentence, words)

    def _carries_on(self, words: Words) -> bool:
        """Whether it belongs to the effect before it. If that is in doubt, it is taken as continuous."""
        if says(kinds.STANDS_ALONE, words):
            return False
        about_what_stays = self.it == m.EQUIPPED or says(r"equipped|\S*counter", words)
        return says(kinds.FOR_A_TIME, words) or (says(kinds.REFERS_BACK, words) and not about_what_stays)

    def _unmarked(self, sentence: Sentence, words: Words) -> Sentence:
        """Without a colon or semicolon it is continuous, unless it is an older text."""
        self.effect = None
        clause = continuous.understand(words, self.it) if bearings(words) or says(kinds.RESTRICTION, words) else None
        said = clause.said if clause else ()
        if said and not continuous.settled(said)[1]:
            return self._continuous(sentence, words, clause)
        if not said and words[0] != "when" and says(kinds.PROCEDURE, words):
            return replace(sentence, unread=continuous.of_a_procedure(words))
        if not says(kinds.NEVER_ACTIVATED, words):
            if set_off := self._set_off(sentence, words):
                return set_off
            if says(kinds.OLDER_EFFECT, words) or (words[0] == "when" and not (self.modern and bearings(words))):
                return self._activated(sentence, words)
            # A log has no phases, so what happens in one happens only if the log says so.
            if says(kinds.ANOTHER_PHASE, words[: words.index(",")] if said and "," in words else words):
                sentence = self._activated(sentence, words)
                return replace(sentence, unread=sentence.unread + continuous.of_past_turns(words))
        return self._continuous(sentence, words, clause)

    def _set_off(self, sentence: Sentence, words: Words) -> Sentence | None:
        """For a mandatory sentence that waits for a move. Only today's texts show whether such a one starts a chain."""
        head, body = activated.head_and_body(words)
        triggers = activated.read_trigger(sentence, head, body, self._home()).triggers
        if not triggers or says("you (?:can|may)", body):
            return None
        applies = bearings(body) and (self.modern or words[0] != "when" or body[:1] == ("destroy",))
        equipped = m.who("equip") if says("equipped monster", body) and "self" in triggers[0].who.words else None
        unread = tuple(
            Unread(("anything",), zones=("anywhere",), trigger=replace(each, who=m.both(each.who, equipped)))
            for each in triggers
            if applies
        )
        sentence = sentence if self.modern and applies else self._activated(sentence, words)
        return replace(sentence, unread=sentence.unread + unread)

    def _continuous(
        self, sentence: Sentence, words: Words, clause: Clause | None, only_if: ab.Condition = m.ALWAYS
    ) -> Sentence:
        said = clause.said if clause else continuous.not_understood(words)
        away = off_the_field(words)
        abilities, unread = continuous.settled(under(said, m.SOMETIMES if away else only_if))
        if clause and clause.subject and self.card.kind != "equip":
            self.it = clause.subject if m.is_one_card(clause.subject) else None
        if says("cannot be negated", words) and not says(r"summon (?:of (?:\S+ ){1,5})?cannot be", words):
            unread += (Unread(("anything",), after="negation"),)
        zones = away or ("pendulum" if self.as_a_scale else "field",)
        return replace(
            sentence,
            abilities=tuple(placed(each, of_a_monster=self.monster, of_a_scale=self.as_a_scale) for each in abilities),
            unread=tuple(replace(each, zones=zones) if each.zones == ("field",) else each for each in unread),
        )

    def _home(self) -> tuple[str, ...]:
        if self.one_shot:
            return ("anywhere",)
        return ("pendulum",) if self.as_a_scale else ("field", "set") if self.card.kind == "trap" else ("field",)

    def _activated(self, sentence: Sentence, words: Words) -> Sentence:
        first = self.one_shot and self.effect is None and not self.effects
        self.effects += not first
        self.effect = ACTIVATION if first else self.effects
        if says("equip this card", words):
            self.it = m.EQUIPPED
        elif self.card.kind != "equip":
            self.it = None
        head, body = activated.head_and_body(words)
        self.holds_on = not (self.monster or self.one_shot or self.it) and says(kinds.TAKES_HOLD, body)
        sentence = activated.read_trigger(replace(sentence, effect=self.effect), head, body, self._home())
        return self._lasting(activated.read_effect(sentence, activated.spelt_out(head, body)), body)

    def _carried_on(self, sentence: Sentence, words: Words) -> Sentence:
        if self.one_shot and says(kinds.FOR_A_TIME, words):
            read = activated.read_effect(replace(sentence, effect=self.effect), words)
            if read.steps and not read.unread and all(isinstance(step, Grant) for step in read.steps):
                return read
        does_more = bearings(words) or says(kinds.CHANGES_THE_BOARD, words[:6])
        unread = (activated.UNREAD_EFFECT,) if does_more else ()
        return self._lasting(replace(sentence, effect=self.effect, unread=unread), words)

    def _lasting(self, sentence: Sentence, words: Words) -> Sentence:
        """A `has` line does not tell what the card picked when it was activated."""
        bears = bearings(words) if self.holds_on and not says(kinds.FOR_A_TIME, words) else ()
        return replace(sentence, unread=(*sentence.unread, Unread(bears))) if bears else sentence

    def _bullet(self, sentence: Sentence, words: Words) -> Sentence:
        """A bullet is one choice within an effect, or something that the card has only at times."""
        effect, lead = self.lead
        choice = replace(sentence, effect=effect, unread=(activated.UNREAD_EFFECT,))
        if effect is not None and ":" not in words:
            return choice
        cut = words.index(":") if ":" in words[:9] and not says("^(?:if|when|once|during|at)", words) else -1
        label, words, self.effect = words[: max(cut, 0)], words[cut + 1 :] or words, None
        listed = says("you can only use", lead) and not label
        # The sentence before a list of positions is about something else.
        condition = m.ALWAYS if listed else bullet_condition(() if "while" in label else lead, label)
        if ";" in words or ":" in words or words[0] == "when" or says(kinds.OLDER_EFFECT, words):
            read = activated.only_if(self._activated(sentence, words), condition)
            # A log does not tell which of an effect's choices was made.
            return replace(read, unread=read.unread + choice.unread) if read.effect == effect else read
        if effect is not None:
            return choice
        away = off_the_field(lead)
        clause = continuous.understand(words, self.it or m.SELF) if bearings(words) and not away else None
        sentence = self._continuous(sentence, words, clause, condition)
        return replace(sentence, unread=tuple(replace(each, zones=away or each.zones) for each in sentence.unread))
