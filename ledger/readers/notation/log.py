"""A whole log: its headings, then its actions."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from ledger.errors import BadInput, Missing, Mistake, Problem
from ledger.events.actions import Action
from ledger.names import fold, nearest
from ledger.readers.notation.actions import HEADINGS, read_action
from ledger.readers.notation.compound_actions import end_game, join
from ledger.readers.notation.cursor import Cursor, suggest
from ledger.readers.notation.has import look_ahead
from ledger.readers.notation.later_lines import apply_later_lines
from ledger.readers.notation.lines import Line, read_lines
from ledger.readers.notation.notes import MOST_PROBLEMS, Notes
from ledger.readers.notation.scope import CardLibrary, RuleNames, Scope
from ledger.readers.notation.typed import Typed
from ledger.readers.notation.vocabulary import VOCABULARIES

# Given the name on a `cards` line, or None for the files that the user named elsewhere, and the game.
CardFiles = Callable[[str | None, str], dict[str, Typed]]


class Log(Struct):
    id: str | None = None
    rules: str = ""
    options: tuple[tuple[str, str], ...] = ()
    players: tuple[str, str] | None = None
    actions: list[Action] = []


def read_log(
    text: str, file: str, names: RuleNames, card_files: CardFiles, library: CardLibrary | None = None
) -> tuple[Log, list[Problem]]:
    """The log as far as it could be read, and all of its problems."""
    notes = Notes(file, [])
    lines = read_lines(text, file, notes.problems)
    log = _read_headings(lines, names, notes)
    if not log.rules or not log.players:
        return log, notes.in_order()
    scope = Scope(names.games[log.rules], log.players)
    scope.library = library or scope.library
    _read_card_files(lines, scope, notes, card_files)
    play = [line for line in lines if line.keyword not in HEADINGS]
    scope.look_ahead(play)
    look_ahead(play, scope)
    for index, line in enumerate(play):
        if len(notes.problems) > MOST_PROBLEMS:
            break
        if action := read_action(line, scope, notes):
            try:
                join(log.actions, action, lambda card: scope.cards[fold(card)])
            except Mistake as mistake:
                # After a line that could not be read, the action above may only be missing.
                if not notes.problems:
                    notes.add(line.number, mistake.cause, mistake.suggestion)
        if line.keyword == "game":
            scope.look_ahead(play[later] for later in range(index + 1, len(play)))
    end_game(log.actions)
    apply_later_lines(log.actions)
    return log, notes.in_order()


def _read_card_files(lines: list[Line], scope: Scope, notes: Notes, card_files: CardFiles) -> None:
    for line in (None, *(line for line in lines if line.keyword == "cards")):
        try:
            if line is None:
                scope.use_card_file(card_files(None, scope.game))
                continue
            with notes.on(line, leaf=True):
                name = Cursor(line.words[1:], scope, "cards my-deck.cards").text()
                scope.use_card_file(card_files(name, scope.game))
        except BadInput as error:
            notes.problems += error.problems


def _read_headings(lines: list[Line], names: RuleNames, notes: Notes) -> Log:
    log, seen = Log(), set()
    headings = [line for line in lines if line.keyword in HEADINGS and line.keyword != "cards"]
    # The rule set is read first, as it says which options there are.
    for line in sorted(headings, key=lambda line: line.keyword != "rules"):
        with notes.on(line):
            if line.keyword in seen and line.keyword != "option":
                hint = "A file holds one match; use 'game' for its games"
                raise Mistake(f"there is already a '{line.keyword}' line", hint)
            seen.add(line.keyword)
            log = _read_heading(line, log, names)
    for heading, example in (("rules", f"rules {' or '.join(names.games)}"), ("players", "players Aoi, Ren")):
        if heading in seen:
            continue
        if slip := next((line for line in lines if nearest(line.keyword, (heading,), 0.7)), None):
            notes.add(slip.number, f"'{slip.words[0].text}' is not a statement", f"Did you mean '{heading}'?")
        else:
            place = f"line {lines[0].number if lines else 1}"
            notes.problems.append(Missing(notes.file, place, f"there is no '{heading}' line", f"Add one: {example}"))
    return log


def _read_heading(line: Line, log: Log, names: RuleNames) -> Log:
    # A heading reads the same in every game.
    cursor = Cursor(line.words[1:], Scope(next(iter(VOCABULARIES)), ("", "")))
    if line.keyword == "match":
        cursor.usage = "match round3-table7"
        log = replace(log, id=cursor.text())
    elif line.keyword == "players":
        cursor.usage = "players Aoi, Ren"
        first = cursor.text()
        cursor.expect(",")
        second = cursor.text()
        if fold(first) == fold(second):
            raise Mistake("both players have the same name", "Tell them apart, with an initial for example")
        log = replace(log, players=(first, second))
    else:
        cursor.usage = "rules ygo loop=send"
        if line.keyword == "rules":
            log.rules = cursor.choice("a rule set", {name: name for name in names.games})
        if not log.rules:
            return log
        for option, values in names.options[names.games[log.rules]].items():
            if (value := cursor.option(option, Cursor.text)) is not None:
                if fold(value) not in values:
                    raise Mistake(f"{option} cannot be '{value}'", suggest(value, values))
                log.options += ((option, fold(value)),)
    cursor.end()
    return log
