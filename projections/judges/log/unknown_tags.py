"""Notes words in typed abilities that match no card. A misspelt tag could change a verdict unnoticed."""

from collections.abc import Iterator

from ledger import events as ev
from ledger.events.effects import Word, find
from ledger.events.keywords import OWN_WORDS
from ledger.names import fold, nearest
from projections.judges.log.observer import Observer
from projections.model.board import Board
from projections.model.record_rules import POSSIBLE
from projections.model.verdicts import Finding

_MOST_SLIPS = 20


class UnknownTags(Observer):
    # Each word that an ability asks for as a tag, with the card and the event that asked last.
    asked: dict[str, tuple[str, int]] = {}
    # The words among them that were not written like tags, with the event that first had each.
    unread: dict[str, int] = {}

    def _after_card_line(self, event: ev.CardDeclared) -> None:
        self._note(event.card, event.effects)

    def _after_grant(self, event: ev.AbilityGranted) -> None:
        self._note(event.source, event.ability)

    def _note(self, card: str, abilities: object) -> None:
        self.asked |= dict.fromkeys(_tags_asked(abilities), (card, self.notes.number))
        for word in (each.word for each in find(Word, abilities) if each.doubtful):
            self.unread.setdefault(word, self.notes.number)

    def _tags(self) -> set[str]:
        cards = self.board.cards.values() if self.asked else ()
        return {tag for card in cards for tag in (*card.printed.tags, *card.tags)}

    def spare(self) -> None:
        """Turns errors into notes from the first ability with an unknown word, as it may have changed the game."""
        known = {fold(word) for word in (*self._tags(), *self.board.cards)} if self.unread else set()
        word = next((word for word in self.unread if word not in known), None)
        if word is None:
            return
        self.notes.uncertain_after(self.unread[word])
        for finding in self.notes.findings:
            if finding.severity == "error" and finding.event > self.unread[word]:
                finding.severity = "note"
                finding.message += f" This is not certain, because the word '{word}' was not understood."

    def unknown(self) -> Iterator[Finding]:
        """A note on each word that is neither the notation's own, nor a tag or an id of any card."""
        board, tags = self.board, self._tags()
        known = {fold(word) for word in (*tags, *board.cards)}
        for word in [word for word in self.asked if word not in known][:_MOST_SLIPS]:
            card, event = self.asked[word]
            meant = nearest(word, (*board.cards, *sorted(tags), *sorted(OWN_WORDS)), 0.75)
            hint = f"Is it '{meant}'?" if meant else "So it fits no card. If it is meant as a tag, put it in quotes."
            asks = f"An ability of {board.name(card)} asks for '{word}', a tag that no card has. {hint}"
            ref = board.ref(card)
            yield Finding(event=event, severity="note", kind="unknown-tag", message=asks, rule=POSSIBLE, card=ref)


def asks_for_a_new_tag(board: Board, event: ev.Event) -> bool:
    """Whether the event gives an ability that asks for a tag which no card has yet."""
    given = (event.ability,) if isinstance(event, ev.AbilityGranted) else ()
    abilities = event.effects if isinstance(event, ev.CardDeclared) else given
    return not all(
        any(fold(tag) == word for other in board.cards.values() for tag in other.printed.tags)
        for word in _tags_asked(abilities)
    )


def _tags_asked(abilities: object) -> Iterator[str]:
    """Only a judge types a `Word`. What is read from a card's text cannot be misspelt."""
    return (each.word for each in find(Word, abilities))
