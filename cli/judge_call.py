"""Prints the case of a call for a judge, for `why`."""

from cli import options, playmat
from cli.precedents import say_precedents
from cli.terminal import say, say_json, say_wrapped, shell_word
from cli.verdicts import say_finding, say_text
from projections.desk.queries.judge_calls import OpenedCall
from projections.model import wording
from projections.reports.calls.case import CallCase
from projections.reports.calls.pasted_lines import Piece
from projections.reports.calls.stretches import ChatLine, Stretch

_STATUS = {"open": "It waits for a judge.", "cancelled": "The call was cancelled.", "seen": "A judge has seen to it."}


def say_case(opened: OpenedCall, match: str, *, as_json: bool) -> None:
    """`match` is how a command finds the match."""
    if as_json:
        say_json(opened)
        return
    case = opened.case
    say(f"{case.heading}. {_STATUS.get(case.status or '', '')}", bold=True)
    if case.accounts != case.players:
        say(f"  {case.with_account(0)} against {case.with_account(1)}")
    for told in case.record:
        say_wrapped(told.text, "  ")
    _say_stretch("What led up to it", case.lead_up)
    _say_stretch("What followed", case.later)
    for finding in case.findings:
        say_finding(finding)
    if case.timing:
        say()
        say("The clock of the whole match", bold=True)
        for line in (*case.timing.in_words(case.players), *(wait.in_words(case.players) for wait in case.timing.waits)):
            say_wrapped(line, "  ")
    say()
    say(playmat.heading(case.board), bold=True)
    for row in playmat.mat(case.board):
        say(row)
    for card in case.cards:
        say()
        say(card.name, bold=True)
        say_text(card, "  ")
        if not (card.kind or card.text):
            say("  The match was stored without its text. Import the replay again to add it.")
    _say_warnings(case, match)
    say_precedents(opened.precedents)
    if case.status in ("open", "cancelled") and match == case.match:
        ruling = options.command_line(f'ruling {shell_word(match)} {case.event} "YOUR RULING" --judge NAME')
        say(f"To decide it: {ruling}. A note with --event {case.event} marks it as seen.", err=True)


def _say_stretch(heading: str, stretch: Stretch) -> None:
    if rows := stretch.in_order():
        say()
        say(heading, bold=True)
    for row in rows:
        if isinstance(row, ChatLine):
            say_wrapped(_said(row), f"{row.event:>5} {row.time:>6}    ")
        elif row.kind == "wait":
            say_wrapped(row.text, " " * 14, tone="note")
        else:
            say_wrapped(f"{row.text} {row.verdict}", f"{row.event:>5} {row.time:>6}  ")


def _said(line: ChatLine) -> str:
    return wording.chat_line(line.speaker, " ".join(map(_with_its_plays, line.pieces)), judge=line.judge)


def _with_its_plays(piece: Piece) -> str:
    plays = f"event {' or '.join(map(str, piece.events))}" if piece.events else "no play on record fits"
    return piece.text.strip() + f" ({plays})" * piece.is_pasted


def _say_warnings(case: CallCase, match: str) -> None:
    if lines := [line for line in case.judge_lines if line.speaks_of_a_penalty or line.recorded]:
        say()
        say("What the judge said of penalties", bold=True)
    for line in lines:
        say_wrapped(f"{line.speaker}: {line.text}", f"{line.event:>5} {line.time:>6}  ")
        for each in line.recorded:
            say_wrapped(f"Recorded at event {each.event}: a {each.penalty} for {case.players[each.player]}.", " " * 14)
        if not line.recorded and match == case.match:
            for penalty in line.penalties:
                record = f"penalty {shell_word(match)} PLAYER {penalty} --reason {shell_word(line.reason)}"
                say(f"{' ' * 14}To record it: {options.command_line(record)} --judge NAME")
