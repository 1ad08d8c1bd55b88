"""The commands that ask the index: `matches`, `search`, `player`, `totals` and `reindex`."""

from collections import Counter
from collections.abc import Sequence

import click
from msgspec.structs import replace

from cli import options
from cli.filters import filters
from cli.flags import command_words
from cli.terminal import complain, say, say_json, say_notes, say_table, say_wrapped, shell_word
from ledger.names import player_name, player_names, words
from projections.desk.search import (
    R,
    SearchResults,
    career_of,
    count_destructions,
    find_chat,
    find_destructions,
    find_findings,
    find_played,
    list_matches,
    rebuild_index,
)
from projections.index.records import PAST, Chat, Destroyed, Filters, Found, PlayerMatch, Summary, Used
from projections.model.duel_clock import duel_time
from projections.model.result import Result


def _count(number: int, one: str, many: str) -> str:
    """A number with its noun. Importing `wording.count` would load the board, and slow every search."""
    return f"{number:,} {one if number == 1 else many}"


def _rows_to_print(found: SearchResults[R], *, as_json: bool) -> list[R]:
    """Prints the notes, and then any JSON or the reason for an empty answer. Gives the rows that are left to print."""
    say_notes(found.notes)
    if as_json:
        say_json(*found.rows)
    elif not found.rows:
        complain(found.why_none, "note")
    return [] if as_json else found.rows


@click.command()
@filters()
@options.as_json
def matches(wanted: Filters, as_json: bool) -> None:
    """List the stored matches, or those that fit the filters.

    \b
    Example:
      matchledger matches --tournament "Spring Cup" --round 3
    """
    if found := _rows_to_print(list_matches(options.desk(), options.OWNER, wanted), as_json=as_json):
        heading = ("Match", "Tournament", "Round", "Table", "Date", "Players", "Games", "Winner", "Rules", "To review")
        say_table(heading, map(_match_row, found))
        say(f"{_count(len(found), 'match', 'matches')}.", err=True)


def _score(result: Result, seat: int, *, played: bool) -> str | None:
    if result.wins and (any(result.wins) or (played and not result.from_sheet)):
        return f"{result.wins[seat]}-{result.wins[1 - seat]}"
    return None


def _match_row(each: Summary) -> Sequence[object]:
    if each.problem:
        return (each.match, *[None] * 8, "cannot be read")
    winner = each.counts.winner_in_words(player_names(each.players))
    winner += " won by penalty" * ("win" in each.counts.words and each.counts.basis == "penalty")
    winner += " (set by a judge)" * (each.counts.basis == "judge")
    winner += " (as reported)" * bool(each.rules and each.counts.from_sheet)
    review = f"{each.to_review} ({_count(each.errors, 'error', 'errors')})" if each.errors else each.to_review or None
    players = f"{player_name(each.players, 0)} v {player_name(each.players, 1)}"
    players = each.players[0] if each.is_bye else players
    games = _score(each.counts, 0, played=bool(each.rules))
    rules = each.rules or (each.reported and each.reported.unplayed) or "only reported"
    return (each.match, each.tournament, each.round, each.table, each.date, players, games, winner, rules, review)


@click.command()
@click.argument("words", nargs=-1, metavar="[CARD]")
@click.option("--played", is_flag=True, help="Only the games in which a card was played, destroyed or not.")
@click.option("--chat", is_flag=True, help="Find the lines of chat that have these words, in place of a card.")
@filters()
@options.as_json
def search(words: Sequence[str], played: bool, chat: bool, wanted: Filters, as_json: bool) -> None:
    """Find destructions, or with --finding findings, across matches.

    CARD finds a card in any role: destroyed, destroying, or only played.

    \b
    Example:
      matchledger search --destroyed-by "Mirror Force"
      matchledger search --finding any --round 3
      matchledger search --chat "take back"
    """
    if played and chat:
        raise click.UsageError("Give only one of --played and --chat.")
    desk, sought = options.desk(), " ".join(words).strip() or None
    if chat:
        _say_chat(_rows_to_print(find_chat(desk, options.OWNER, replace(wanted, chat=sought)), as_json=as_json))
        return
    wanted = replace(wanted, involving=sought)
    if played:
        _say_played(_rows_to_print(find_played(desk, options.OWNER, wanted), as_json=as_json))
        return
    if wanted.finding is None:
        destroyed = find_destructions(desk, options.OWNER, wanted)
        only_a_card = wanted.involving and not (as_json or wanted.card or wanted.source or wanted.cause)
        uses = find_played(desk, options.OWNER, wanted).rows if only_a_card else []
        if fates := _rows_to_print(
            replace(destroyed, why_none="no destruction fits") if uses else destroyed, as_json=as_json
        ):
            _say_destructions(fates)
        if fates and uses:
            say()
        _say_played(uses)
        return
    found = find_findings(desk, options.OWNER, wanted)
    found = replace(found, rows=[replace(each, command=command_words(each.command, each.event)) for each in found.rows])
    if findings := _rows_to_print(found, as_json=as_json):
        _say_findings(findings)
    elif not as_json:
        say(f"To see what was checked, and what could not be: {options.command_line('audit --brief')}", err=True)


def _say_destructions(fates: Sequence[Destroyed]) -> None:
    heading = ("Match", "Round", "Game", "Turn", "Event", "Card", "Controller", "Cause", "Destroyed by", "Basis")
    rows = (
        (
            *(fate.match, fate.round, fate.game, fate.turn, fate.event, fate.card),
            *(player_name(fate.players, fate.controller), fate.by, ", ".join(map(str, fate.sources)), fate.basis),
        )
        for fate in fates
    )
    say_table(heading, rows)
    within = _count(len({fate.match for fate in fates}), "match", "matches")
    unknown = sum(fate.by == "unknown" for fate in fates)
    apart = f", and {unknown:,} of unknown cause," * bool(unknown)
    say(f"{_count(len(fates) - unknown, 'destruction', 'destructions')}{apart} in {within}.", err=True)
    if uncertain := sum(fate.basis == "uncertain" for fate in fates):
        say(f"Of these, {_count(uncertain, 'is', 'are')} not certain.", err=True)


def _say_played(uses: Sequence[Used]) -> None:
    if uses:
        rows = (
            (u.match, u.round, u.game, u.turn, u.event, u.card, player_name(u.players, u.player), u.copies)
            for u in uses
        )
        say_table(("Match", "Round", "Game", "Turn", "Event", "Card", "Played by", "Copies"), rows)
        games, within = len({(use.match, use.game) for use in uses}), len({use.match for use in uses})
        say(f"Played in {_count(games, 'game', 'games')} of {_count(within, 'match', 'matches')}.", err=True)


def _say_chat(lines: Sequence[Chat]) -> None:
    for line in lines:
        where = ", ".join(filter(None, (line.match, f"event {line.event}", duel_time(line.second))))
        # `wording.chat_line` would load the board, which a search must not wait for.
        say_wrapped(f"{where}: {'The judge ' * line.judge}{line.speaker} says: {line.text}")
    if lines:
        see = options.command_line("why MATCH --event EVENT")
        say(f"{_count(len(lines), 'line', 'lines')} of chat. To see one beside its plays: {see}", err=True)


def _say_findings(findings: Sequence[Found]) -> None:
    command = options.command_line("")
    for found in findings:
        wrong = found.severity == "error"
        label = f"{'error' if found.stands else 'put right'} ({found.kind})" if wrong else words(found.kind)
        label = "cancelled call" if found.cancelled else label
        tone = "error" if wrong and found.stands else None
        say_wrapped(f"{label}, {found.match}, event {found.event}: {found.message}", tone=tone)
        say(f"    {command}{' '.join(map(shell_word, found.command))}")
    say(f"{_count(len(findings), 'finding', 'findings')}.", err=True)
    if any(found.kind == "judge-call" for found in findings):
        say(f"To mark a judge call as seen: {command}note MATCH Seen --event EVENT --judge NAME", err=True)


@click.command()
@click.argument("name", nargs=-1, required=True)
@click.option("--tournament", metavar="NAME", help="Only this tournament's matches.")
@options.as_json
def player(name: Sequence[str], tournament: str | None, as_json: bool) -> None:
    """A player's matches, results and penalties.

    NAME is a real name, an account, or a part of one. A reported result counts where the games do not show who won.

    \b
    Example:
      matchledger player "Kai Tanaka"
    """
    career = career_of(options.desk(), options.OWNER, " ".join(name), tournament=tournament)
    for account, more in career.other_matches.items():
        command = options.command_line(f"player {shell_word(account)}")
        complain(f"the account {account} has {_count(more, 'more match', 'more matches')}. See: {command}", "note")
    if played := _rows_to_print(career, as_json=as_json):
        _say_matches(played)
    penalties = [
        (given.duel or each.match, given.event, words(given.penalty), given.judge, given.reason)
        for each in (*played, *career.uncounted)
        for given in each.penalties
    ]
    if penalties and not as_json:
        say()
        say_table(("Match", "Event", "Penalty", "Judge", "Reason"), penalties)
    elif played:
        say()
        say("No penalties.")


def _say_matches(played: Sequence[PlayerMatch]) -> None:
    results = Counter(each.counts.words[each.seat] for each in played)
    order = ("win", "loss", "draw", "bye", "unfinished")
    record = ", ".join(f"{results[word]} {PAST.get(word, word)}" for word in order if results[word])
    names = " or ".join(dict.fromkeys(each.player for each in played))
    say(f"{names}: {_count(len(played), 'match', 'matches')}, {record}", bold=True)
    say_table(("Match", "Tournament", "Round", "Date", "Opponent", "Result", "Games"), map(_played_row, played))


def _played_row(each: PlayerMatch) -> Sequence[object]:
    word = each.counts.words[each.seat]
    said = (
        "no-show, winner not known" if (word, each.counts.basis) == ("unfinished", "no-show") else PAST.get(word, word)
    )
    said += " by penalty" * (each.counts.basis == "penalty")
    said += " (set by a judge)" * (each.counts.basis == "judge")
    said += " (only reported)" if each.only_reported else " (as reported)" * each.counts.from_sheet
    games = _score(each.counts, each.seat, played=not each.only_reported)
    return each.match, each.tournament, each.round, each.date, each.opponent, said, games


@click.command()
@click.option("--sources", is_flag=True, help="Count the cards that did the destroying, not those destroyed.")
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the N cards with the most known causes.")
@filters()
@options.as_json
def totals(sources: bool, top: int | None, wanted: Filters, as_json: bool) -> None:
    """Count destructions by card and cause.

    \b
    Example:
      matchledger totals --tournament "Spring Cup" --sources --top 10
    """
    counted = count_destructions(options.desk(), options.OWNER, wanted, of_sources=sources)
    found = counted.rows
    if _rows_to_print(replace(counted, rows=found[:top]), as_json=as_json):
        columns = (
            "battle",
            "effect",
            "rule",
            "known",
            "unknown",
            *["uncertain"] * any(each.uncertain for each in found),
        )
        rows = [(each.card, *(getattr(each, column) for column in columns)) for each in found[:top]]
        rows.append(("All cards", *(sum(getattr(each, column) for each in found) for column in columns)))
        say_table(("Destroying card" if sources else "Destroyed card", *map(str.title, columns)), rows)
        if any(each.unknown for each in found):
            say(
                "A card with an unknown cause may not have been destroyed, so those do not count for the order.",
                err=True,
            )


@click.command()
@options.jobs
def reindex() -> None:
    """Build the search index again.

    Searches keep it up to date by themselves. It holds nothing that the ledger lacks, so it is safe to delete.

    \b
    Example:
      matchledger reindex
    """
    index = rebuild_index(options.desk(), options.OWNER)
    say_notes(index.notes)
    where = f"in {index.path}" if index.path else "but there is no folder to keep the index in"
    say(f"Indexed {_count(index.matches, 'match', 'matches')}, {where}.")
