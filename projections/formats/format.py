"""The description that each source format must give."""

from collections.abc import Callable

from msgspec import Struct

from ledger import events as ev
from projections.judges.judge import Judge
from projections.model.board import Board


class Format(Struct, frozen=True, kw_only=True):
    title: str
    article: str = "a"
    # Where the title alone does not say which file to give.
    as_a_file: str = ""

    # How to tell it: by its first bytes, or by its first lines and its suffix.
    marks: tuple[bytes, ...] = ()
    fits: Callable[[str, str], bool] = lambda text, suffix: False
    # A file with such a suffix is reported as an error, not skipped, if it is too damaged to show its format.
    suffixes: tuple[str, ...] = ()
    # Its FormatReader. It is named and not imported, so that auditing a stored match loads no reader.
    reader: str = ""
    judge: Callable[[ev.MatchOpened, Board], Judge]

    # What an audit of it always checks, and what it never does.
    checked: tuple[str, ...]
    unchecked: tuple[str, ...]
    # Without play, a match is only reported: it has a result, and no game, card or rule set.
    has_play: bool = True
    # What it looks for as well, for notes only, if the match has its cards' texts.
    screened: tuple[str, ...] = ()
    # A person wrote it down: it has its writer's card ids, may begin in mid-game, and holds all of a match's games.
    written: bool = False
    # It states causes, and the referee adds what follows. So it can be refereed again, corrected and continued.
    states_causes: bool = False
    # An engine ran the duel. Where no rule can check the engine's cause, a judge's ruling settles it.
    has_engine: bool = False
    # The players moved the cards, and it never says why. So only a judge's ruling settles a card's fate.
    moved_by_hand: bool = False
    # Its card ids follow the order of the decks, so a view must not show them.
    ids_betray_deck: bool = False
    # The files of one duel can differ, with the tool that saved them. So a duel is known by its play.
    saved_in_many_ways: bool = False
    # It has only passcodes, and names come from a card database.
    lacks_names: bool = False

    @property
    def a_title(self) -> str:
        return f"{self.article} {self.title}"
