"""The `why` command."""

from collections.abc import Sequence

import click

from cli import options
from cli.terminal import say, say_json, say_wrapped
from cli.verdicts import say_finding, say_grounds, say_reasons, say_rule, say_text, say_unread
from projections.desk.queries.answers import Explanation, explain
from projections.model import wording
from projections.reports.phrases import label


@click.command()
@click.argument("match")
@click.argument("card", nargs=-1)
@click.option("--game", type=click.IntRange(1), metavar="N", help="Only in this game.")
@click.option("--event", metavar="EVENT", help="Only what was decided at this event. CARD can then be left out.")
@options.as_of
@options.cards
@options.as_json
def why(
    match: str,
    card: Sequence[str],
    game: int | None,
    event: str | None,
    as_of: str | None,
    as_json: bool,
) -> None:
    """Whether a card was destroyed, how, by whom and under which rule.

    CARD is an id, a passcode or part of a name. If several cards fit, each is answered for.
    With the --event of a call for a judge, it shows that case: the plays, the chat, the board and the cards.

    \b
    Example:
      matchledger why ciel ciel2
      matchledger why final "Mirror Force" --game 2
    """
    found = explain(*options.asking(match), " ".join(card) if card else None, game=game, event=event, moment=as_of)
    if not isinstance(found, Explanation):
        # A card's answer must not wait for this to load.
        from cli.judge_call import say_case

        say_case(found, match, as_json=as_json)
        return
    answers, players = found.answers, found.players
    if as_json:
        say_json(*answers)
        return
    several_games = any(answer.game > 1 for answer in answers)
    for index, answer in enumerate(answers):
        if index:
            say()
        owner, when = players[answer.owner], f" in game {answer.game}" * several_games
        say(f"{label(answer.card)}, {owner}'s card{when}", bold=True)
        if answer.printing:
            say_text(answer.printing, "  ")
        for episode in answer.episodes:
            turn = f"Turn {episode.turn}, event" if episode.turn else "Event"
            say_wrapped(f"{turn} {episode.event}. {episode.text}", "  ")
            if episode.destruction:
                say_grounds(episode.destruction, "    ", players)
                say_rule(episode.rule, "    ")
            else:
                say_reasons(episode.reasons, "    ")
        for finding in answer.findings:
            say_finding(finding, brief=answer.destroyed)
        if event is None and not any(episode.destruction for episode in answer.episodes):
            where = "It has ceased to exist" if answer.place == "gone" else f"It is in {wording.place(answer.place)}"
            said = "It was not destroyed in this record"
            if found.source.moved_by_hand:
                said = f"Nothing shows that it was destroyed, but {found.source.a_title} never says why a card moved"
            say_wrapped(wording.hedged(f"{said}. {where}.", answer.basis), "  ")
    say_unread(answers[0].unread if answers else ())
