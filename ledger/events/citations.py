"""What a judge's decision rests on."""

from typing import Literal

from ledger.events.words import Figure, Value

_KONAMI = "https://www.db.yugioh-card.com/yugiohdb/faq_search.action?ope=5&fid={}&request_locale=ja"


class Citation(Value, frozen=True):
    """A precedent, with its words as the judge read them, so that it needs no library and no other match."""

    source: Literal["official", "ledger"]
    # Konami's number for the ruling, or the MATCH:EVENT of an earlier decision.
    id: Figure | str
    date: str = ""
    title: str = ""
    question: str = ""
    answer: str = ""

    @property
    def link(self) -> str:
        """Konami's page of an official ruling."""
        return _KONAMI.format(self.id) if self.source == "official" and isinstance(self.id, int) else ""

    @property
    def withheld(self) -> "Citation":
        """For a reader who may know only that something was cited."""
        return Citation(self.source, "")

    def __str__(self) -> str:
        if self.id == "":
            return "an OCG ruling" if self.source == "official" else "an earlier decision"
        name = f"OCG ruling {self.id}" if self.source == "official" else f"the decision {self.id}"
        return f"{name}{f' of {self.date}' * bool(self.date)}, “{self.title}”{f' ({self.link})' * bool(self.link)}"
