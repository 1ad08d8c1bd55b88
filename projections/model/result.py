"""How a match counts in its players' records. It is apart from `filing`, so that a search need not load that."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct


class Result(Struct, frozen=True):
    # By seat: "win", "loss", "draw", "bye" or "unfinished". The empty seat of a bye has "".
    words: tuple[str, str] = ("unfinished", "unfinished")
    # None where only the winner is known.
    wins: tuple[int, int] | None = None
    basis: Literal["games", "penalty", "reported", "bye", "no-show", "judge"] = "games"

    @property
    def from_sheet(self) -> bool:
        return self.basis not in ("games", "penalty", "judge")

    def how(self, seat: int) -> str:
        """What follows "won" or "lost": "by penalty", or the score from this seat, or nothing if there is none."""
        if self.basis == "penalty":
            return "by penalty"
        return f"{self.wins[seat]}–{self.wins[1 - seat]}" if self.wins and any(self.wins) else ""

    def winner_in_words(self, names: Sequence[str]) -> str:
        if winners := [name for name, word in zip(names, self.words, strict=True) if word in ("win", "bye")]:
            return winners[0]
        if self.basis == "no-show" and "unfinished" in self.words:
            return "not known"
        return {("loss", "loss"): "double loss", ("loss", ""): "nobody"}.get(self.words, self.words[0])
