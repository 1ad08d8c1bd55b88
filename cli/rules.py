"""The `rules` command."""

from difflib import get_close_matches

import click

from cli import options
from cli.terminal import say, say_json, say_table, say_wrapped
from cli.verdicts import say_open_point
from ledger.errors import NotFound
from projections.rules.game import RuleSet
from projections.rules.games import GAMES, RULE_SETS
from projections.rules.open_points import OPEN_POINTS
from projections.rules.rulebook import DESTROY_IN, RULES

_GAMES = {game.id: game.title for game in GAMES.values()} | {"both": "The record, and policy"}


@click.command()
@click.argument("rule", required=False, metavar="[ID]")
@options.as_json
def rules(rule: str | None, as_json: bool) -> None:
    """Explain a rule, an open point or a rule set. With no ID, list them all.

    'rules languages' gives the word for "destroy" in other languages.

    \b
    Example:
      matchledger rules 1204.3b
    """
    key = (rule or "").casefold()
    if not key and as_json:
        say_json(*RULES.values())
    elif not key:
        _say_contents()
    elif key in ("languages", "destroy") or any(key in word.casefold().split() for _, word in DESTROY_IN):
        if as_json:
            say_json(*({"language": language, "word": word} for language, word in DESTROY_IN))
        else:
            say_table(("Language", '"Destroy"'), DESTROY_IN)
    elif as_json and (known := RULES.get(key) or OPEN_POINTS.get(key)):
        say_json(known)
    elif as_json and key in RULE_SETS:
        say_json({"name": key, "game": RULE_SETS[key].game.id, "options": RULE_SETS[key].options})
    elif key in RULES or key in OPEN_POINTS:
        if found := RULES.get(key):
            say(f"{found.id}: {found.title} ({_GAMES[found.game]})", bold=True)
            say_wrapped(found.text, "  ")
            say(f"  Source: {found.source}")
        if key in OPEN_POINTS:
            say_open_point(OPEN_POINTS[key], "  " if found else "")
    elif key in RULE_SETS:
        _say_rule_set(RULE_SETS[key])
    else:
        names = [*RULES, *OPEN_POINTS, *RULE_SETS]
        near = [name for name in names if key in name] or get_close_matches(key, names, 3)
        raise NotFound(
            f"there is no rule '{rule}'. "
            + (f"Did you mean {', '.join(near)}?" if near else "'matchledger rules' lists them")
        )


def _say_contents() -> None:
    for game, title in _GAMES.items():
        say_table((title, ""), [(each.id, each.title) for each in RULES.values() if each.game == game])
        say()
    say_table(("Open points", "Readings"), [(p.id, ", ".join(r.id for r in p.readings)) for p in OPEN_POINTS.values()])
    say()
    say_table(
        ("Rule sets", "Options"),
        [(s.name, " ".join(f"{k}={v}" for k, v in s.options.items())) for s in RULE_SETS.values()],
    )
    say()
    say_table(("Language", '"Destroy"'), DESTROY_IN)


def _say_rule_set(rules: RuleSet) -> None:
    say(f"{rules.name}: a rule set for {rules.game.title}", bold=True)
    for option, chosen in rules.options.items():
        for value, meaning in rules.game.options[option].items():
            say_wrapped(f"{option}={value}: {meaning}", "  " if value == chosen else "      or ")
