"""The `cards` commands, which manage the card library."""

from collections.abc import Sequence

import click

from cli import options
from cli.terminal import say, say_json, say_notes, say_table, say_wrapped
from ledger.cards.catalogue import MAKE_A_LIBRARY
from ledger.errors import Refused
from ledger.messages import joined
from projections.desk.imports import library
from projections.desk.imports.card_facts import describe_matches
from projections.model import wording
from projections.reports.card_text import type_line


@click.group()
def cards() -> None:
    """Fill your card library, so that a card's name is enough.

    \b
    Example:
      matchledger cards update
    """


@cards.command()
@click.argument("sources", nargs=-1, required=True, metavar="PATH_OR_URL...")
@options.as_json
def add(sources: Sequence[str], as_json: bool) -> None:
    """Add cards or official rulings from files, folders or addresses.

    It takes .cdb files or an EDOPro folder, YAML Yugi's cards.json (also gzipped), a Z/X list in CSV, and .cards
    files. Where two lists have the same card, the one that was added later counts. It also takes Konami's
    official Q&A, for 'precedents': a zip archive or a folder of db-ygoresources-com/yugioh-qa-history.

    \b
    Example:
      matchledger cards add ~/ProjectIgnis
    """
    _add(sources, as_json)


@cards.command()
@options.as_json
def update(as_json: bool) -> None:
    """Download every Yu-Gi-Oh! card from YAML Yugi.

    \b
    Example:
      matchledger cards update
    """
    _add([library.YAML_YUGI], as_json)


def _add(sources: Sequence[str], as_json: bool) -> None:
    added = library.add_cards(options.desk(), options.OWNER, sources)
    if as_json:
        say_json(*added)
        return
    for each in added:
        say(f"Added {wording.count(*each.size)} from {each.source} ({each.kind}).")
        say_notes([f"left out {card}" for card in each.left_out])


@cards.command()
@click.argument("matches", nargs=-1, metavar="[MATCH]...")
@options.cards
@options.as_json
def attach(matches: Sequence[str], as_json: bool) -> None:
    """Give stored EDOPro replays the card names and text that they lack.

    The facts are appended, and no stored event changes. By default it goes through the whole ledger.

    \b
    Example:
      matchledger cards attach
    """
    results = describe_matches(options.desk(write=True), options.OWNER, matches)
    problems = [each.problem for each in results if each.problem]
    if as_json:
        say_json(*results)
    else:
        added, gained = sum(each.cards for each in results), sum(each.cards > 0 for each in results)
        replays = wording.count(len(results), "EDOPro replay")
        say(f"Added the facts of {wording.count(added, 'card')} to {gained:,} of {replays}.")
    if problems:
        raise Refused(joined("\n", *problems))


@cards.command("list")
@options.as_json
def list_(as_json: bool) -> None:
    """The lists that the library was filled from.

    \b
    Example:
      matchledger cards list
    """
    sources = library.list_sources(options.OWNER)
    if as_json:
        say_json(*sources)
    elif sources:
        rows = [(each.source, each.kind, each.cards or None, each.rulings or None, each.added[:10]) for each in sources]
        say_table(("Source", "Kind", "Cards", "Rulings", "Added"), rows)
    else:
        say(f"There is no card library yet. {MAKE_A_LIBRARY}")


@cards.command()
@click.argument("source")
def remove(source: str) -> None:
    """Take a list out of the library. No stored match changes.

    \b
    Example:
      matchledger cards remove my-deck.cards
    """
    removed = library.remove_source(options.OWNER, source)
    say(f"Removed {wording.count(*removed.size)} that came from {removed.source}.")


@cards.command()
@click.argument("card", nargs=-1, required=True)
@options.cards
@options.as_json
def show(card: Sequence[str], as_json: bool) -> None:
    """A card's figures and text, and how each effect was understood.

    CARD is a passcode, a Z/X card number, or a name in any language of the library.

    \b
    Example:
      matchledger cards show "Giant Rat"
    """
    shown = library.show_card(options.desk(), options.OWNER, " ".join(card))
    if as_json:
        say_json(shown)
        return
    printing = shown.card
    known_by = printing.number or printing.code
    say(f"{printing.name} ({known_by})" if known_by else printing.name, bold=True)
    say_wrapped(type_line(printing), "  ")
    if printing.text and not shown.sentences:
        say_wrapped(printing.text, "  ")
    for reading in shown.sentences:
        say()
        say_wrapped(reading.text, "  ")
        # A limit is a sentence of its own, and is shown with the effects that it limits.
        status = "No bearing of its own" if reading.status == "no bearing" else reading.status.capitalize()
        verdict = ": ".join(filter(None, (status, reading.heading)))
        say_wrapped(f"{verdict}.", "    ", tone={"unread": "note", "read": "good"}.get(reading.status))
        for line in reading.lines:
            say_wrapped(line, "      ")
    if shown.typed:
        say()
        say(f"  A card file gives it {wording.count(shown.typed, 'ability', 'abilities')}.")
