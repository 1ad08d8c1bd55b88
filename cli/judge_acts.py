"""What the commands of judges share: who is acting, and how an act is acknowledged."""

import click

from cli import options
from cli.log import say_story
from cli.terminal import say, say_json, say_notes
from cli.verdicts import say_finding
from projections.desk.acts import Saved
from projections.desk.desk import Actor, Desk

reason = click.option("--reason", default="", help="Why, in your own words.")
cite = click.option("--cite", metavar="ID", help="The precedent that it rests on, as 'precedents' numbers it.")
signed = options.together(
    click.option(
        "--judge", envvar="MATCHLEDGER_JUDGE", required=True, metavar="NAME", help="Your name. Also $MATCHLEDGER_JUDGE."
    ),
    click.option("--head-judge", is_flag=True, help="You act as the head judge, not as a floor judge."),
    reason,
)


def event(text: str) -> int:
    """An argument's type. It also takes the `#e18` of a page's link."""
    digits = text.lower().lstrip("#e")
    if not (digits.isdecimal() and len(digits) < 10):
        raise ValueError(f"'{text}' is not an event number. 'matchledger log MATCH' shows them")
    return int(digits)


def acting(match: str, judge: str = "", is_head: bool = False) -> tuple[Desk, Actor, str]:
    """The first three arguments of every act."""
    desk = options.desk(write=True)
    return desk, Actor(judge, "head-judge" if is_head else "floor-judge"), options.stored(desk, match)


def acknowledge(saved: Saved, *, as_json: bool) -> None:
    if as_json:
        say_json({key: getattr(saved, key) for key in Saved.__struct_fields__ if key != "notes"})
    else:
        say_story([each for each in saved.events if not each.minor], saved.destructions)
        for finding in saved.findings:
            say_finding(finding, "       ")
        events = f"event {saved.first}" if saved.first == saved.last else f"events {saved.first} to {saved.last}"
        say(f"Saved as {events} of {saved.match}.", tone="good")
    say_notes(saved.notes)
