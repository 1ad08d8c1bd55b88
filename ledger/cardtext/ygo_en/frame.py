"""What a card's frame and age tell about how its text is to be read."""

from ledger.events import Printing

_OF_THE_EXTRA_DECK = {"fusion", "synchro", "xyz", "link"}


class Frame:
    def __init__(self, card: Printing, *, as_a_scale: bool = False) -> None:
        self.card, self.as_a_scale = card, as_a_scale
        self.tags = {tag.lower() for tag in (*card.tribes, *card.types)}
        self.is_monster = card.kind in ("monster", "pendulum", "token")
        self.home = ("pendulum-zone",) if as_a_scale else ("field",)
        # Today's texts give every activated effect a colon or a semicolon.
        self.is_modern = any(mark in card.text.replace("FLIP:", "") + card.pendulum_text for mark in ":;")

    @property
    def goes_once_used(self) -> bool:
        return self.card.kind in ("spell", "trap") and "continuous" not in self.tags

    @property
    def can_be_a_monster(self) -> bool:
        return not self.as_a_scale and (self.is_monster or "Special Summon this card" in self.card.text)

    @property
    def has_flavour_text(self) -> bool:
        # DuelingBook does not mark a Ritual or Extra Deck monster that has an effect.
        return self.is_monster and not self.as_a_scale and "effect" not in self.tags and "normal" in self.tags

    @property
    def lists_materials(self) -> bool:
        return not self.as_a_scale and not self.tags.isdisjoint(_OF_THE_EXTRA_DECK)

    @property
    def speed(self) -> int:
        """Of the card's own activation."""
        return 3 if "counter" in self.tags else 2 if self.card.kind == "trap" or "quick-play" in self.tags else 1
