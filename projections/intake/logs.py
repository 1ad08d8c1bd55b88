"""A match log, refereed into events."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path

from ledger import events as ev
from ledger import limits
from ledger.errors import BadInput, Mistake, Problem, bad_input
from ledger.events.actions import Action
from ledger.readers.files import File
from ledger.readers.notation import CardLibrary, RuleNames, read_log
from ledger.readers.reader import FormatReader, FoundMatch
from ledger.readers.text_encoding import decode_text
from projections.intake.card_sources import CardFileSource, CardSources, named_card_files, printed_cards
from projections.referee import Referee
from projections.rules.games import GAMES, RULE_SETS

RULE_NAMES = RuleNames(
    {name: rules.game.id for name, rules in RULE_SETS.items()}, {game.id: game.options for game in GAMES.values()}
)
# Each costs a replay of the log so far.
MOST_REFEREE_PROBLEMS = 10


class LogReader(FormatReader):
    def __init__(self, cards: Sequence[Path]) -> None:
        super().__init__(cards)
        self.library = CardSources(cards)

    def read(self, file: File) -> Iterator[FoundMatch]:
        files = partial(self.card_files, file)
        yield FoundMatch(file.stem, *referee_log(file.read(), file.name, file.label, files, self.library))

    def card_files(self, log: File, name: str | None) -> list[tuple[str, bytes]]:
        if name is None:
            return named_card_files(self.cards)
        # A log from somebody else must not make us read, and quote, any file that it likes.
        if not name.lower().endswith(".cards"):
            raise Mistake(f"a card file's name ends in .cards, and '{name}' does not", "Rename the file")
        try:
            return [(log.beside(name).label, log.beside(name).read())]
        except BadInput as error:
            raise Mistake(f"{name}: {error.problems[0].cause}", "Keep the card file beside the log") from None


def no_card_files(name: str | None) -> tuple[()]:
    if name is not None:
        raise Mistake(f"the card file {name} cannot be found from here")
    return ()


def referee_log(
    data: bytes, file: str, label: str = "", files: CardFileSource = no_card_files, library: CardLibrary | None = None
) -> tuple[str | None, list[ev.Entry]]:
    """The log's `match` line, if it has one, and its events. `label` is the file as problems name it."""
    label = label or file
    if len(data) > limits.LOG_BYTES:
        raise bad_input(label, "", f"a log can be at most {limits.LOG_BYTES // limits.MEGABYTE} MB")
    log, problems = read_log(decode_text(data, label), label, RULE_NAMES, partial(printed_cards, files), library)
    if problems or log.players is None:
        raise BadInput(problems)
    source = ev.Source("log", file, sha256(data).hexdigest())
    referee = Referee.opening(ev.MatchOpened(log.rules, log.players, source, log.options))
    return log.id, play_all(referee, log.actions, label).entries


def play_all(referee: Referee, actions: Iterable[Action], label: str) -> Referee:
    problems: list[Problem] = []
    for action in actions:
        before = len(referee.entries)
        try:
            referee.play(action)
        except Mistake as mistake:
            problems.append(Problem(label, f"line {referee.scribe.line}", mistake.cause, mistake.suggestion))
            if len(problems) == MOST_REFEREE_PROBLEMS or action.facts or len(referee.entries) > 20_000:
                break
            referee = Referee(referee.entries[:before])
    if problems:
        raise BadInput(problems)
    return referee
