"""What the judge said, said back in sentences."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ledger.events import effects as fx
from ledger.events.words import Timing
from projections.desk.floor import situation as said
from projections.desk.floor.labels import TableVoice, pile_of, said_alone
from projections.desk.floor.playing import Played
from projections.desk.floor.setup import pile_descriptions
from projections.desk.floor.statements import PRINTED, call
from projections.desk.floor.steps import AWAITED, filled
from projections.model import wording
from projections.reports.effect_words.selectors import several
from projections.reports.effect_words.steps import doing

TIMINGS: dict[Timing, str] = {
    "declaration": "as the attack is declared",
    "start": "at the start of the Damage Step",
    "before-calculation": "before damage calculation",
    "calculation": "during damage calculation",
    "after-calculation": "after damage is dealt",
    "end": "at the end of the battle",
}
WAYS = {way: f"{way.title()} Summoned" for way in ("normal", "tribute", "flip", "special")}
WAYS |= {way: f"{way.title()} Summoned" for way in ("ritual", "fusion", "synchro", "xyz", "link", "pendulum")}


class Line(Struct, frozen=True):
    # The place of what was said.
    at: int
    text: str
    # It answers the play above it.
    is_a_reply: bool = False


def plays(played: Played) -> Iterator[Line]:
    """In the order of play."""
    for episode in played.episodes:
        if episode.at not in episode.links:
            yield Line(episode.at, sentence(played, episode.at))
        for chain in episode.chains:
            links = [at for at in chain if at not in played.refused]
            for at in chain:
                number = f"Chain Link {links.index(at) + 1}: " if at in links and links[1:] else ""
                yield Line(at, number + sentence(played, at), at != episode.at)
        yield from (Line(at, sentence(played, at), True) for at in episode.remarks)


def answers(played: Played) -> Iterator[Line]:
    """What the judge has said of the board, besides its cards."""
    for at, each in enumerate(played.situation.said):
        if isinstance(each, said.Circumstance) and not isinstance(each, said.Put):
            yield Line(at, sentence(played, at))


def steps_told(played: Played, steps: Iterable[said.Step], of: said.Uses | said.Means | None = None) -> str:
    say = TableVoice(played.game, played.board, played.board.cards[of.card].controller if of else 0)
    tell = said_alone if isinstance(of, said.Means) else doing
    return "; ".join(tell(say, filled(played.game, step)) for step in steps)


def as_printed(words: str, effects: Iterable[fx.Effect]) -> str:
    """The English grammar keeps only the stems of a condition that it could not read. Empty if they are not found."""
    if not words.isascii():
        return words
    stems, text = re.findall(r"\w+", words), " ".join(each.text for each in effects)
    printed = list(re.finditer(r"\w+", text))
    runs = (printed[at : at + len(stems)] for at in range(len(printed) - len(stems) + 1))
    for run in runs if stems else ():
        if all(word[0].lower()[:2] == stem[:2] for word, stem in zip(run, stems, strict=True)):
            return text[run[0].start() : run[-1].end()]
    return ""


def sentence(played: Played, at: int) -> str:
    board, each = played.board, played.situation.said[at]

    def named(*cards: str) -> str:
        return wording.listing(board.name(card) if card in board.cards else "a card" for card in cards)

    match each:
        case said.Attacks():
            wish = "wants to attack" if at in played.refused and not each.anyway else "attacks"
            return f"{named(each.card)} {wish} {named(each.target) if each.target else 'directly'}."
        case said.Summons() if played.game.shared_field:
            return f"{named(each.card)} is played on {each.square}."
        case said.Summons():
            way = WAYS.get("tribute" if each.using and each.way == "normal" else each.way or "", "Summoned")
            return f"{named(each.card)} is {way}{f', using {named(*each.using)}' * bool(each.using)}."
        case said.Uses():
            return _use(played, at, each)
        case said.Moves():
            return f"With no effect behind it: {steps_told(played, [each.step])}."
        case said.Turn():
            return f"{board.player(each.player)}'s turn begins."
        case said.NewPhase():
            return f"It is the {each.phase.title()} Phase."
        case said.Saves() if not each.is_used:
            return f"{named(each.card)} is not saved."
        case said.Saves():
            return f"{named(each.card)} is to be saved{f', at the price of {named(*each.price)}' * bool(each.price)}."
        case said.Chooses():
            return f"The player chose {named(*each.cards)}."
        case said.Took():
            return (
                f"The table gave {named(each.card) if each.card else board.player(each.player)} {each.amount} damage."
            )
        case said.Ruled():
            return f"The table took {named(each.card)} to be {wording.call(board, call(each, played.game))}."
        case said.Figure():
            return f"{named(each.card)} has {each.amount} {wording.STATS[each.stat]}, with every bonus."
        case said.Means():
            meant = steps_told(played, each.does, each) or "it changes nothing here"
            return f"On the text of {named(each.card)}: {meant}."
        case said.Passes():
            return f"A mandatory effect of {named(each.card)} is left out."
        case said.Answers():
            printed = as_printed(each.words, board.cards[each.card].effects)
            asked = f"“{printed}”" if printed else "the condition"
            return f"On {asked} of {named(each.card)}: {'yes' if each.yes else 'no'}."
        case said.Counts():
            card = board.cards[each.card]
            say = TableVoice(played.game, board, card.controller)
            cards = (several(say, cards) for cards in pile_descriptions(card.effects)[each.nth : each.nth + 1])
            return f"{wording.sentence_case(next(cards, 'cards'))} that are not shown here: {each.more}."
        case said.Lists():
            return f"All of {pile_of(board, each.player, each.place)} is shown here."
    return ""


def _use(played: Played, at: int, use: said.Uses) -> str:
    board = played.board

    def named(cards: Iterable[str]) -> list[str]:
        shares = {card: f" ({share} damage)" for card, share in use.shares.items()}
        return [board.name(card) + shares.get(card, "") for card in cards if card in board.cards]

    is_a_wish = (at in played.refused and not use.anyway) or (use.trigger and not use.does)
    text = f"{board.name(use.card)} {'applies' if use.lingering else 'is to be used' if is_a_wish else 'is used'}"
    if use.trigger not in ("", PRINTED):
        text += f", as it was {wording.trigger(board, AWAITED[use.trigger](use.card, played.game.discard_pile))}"
    if use.responds_to is not None and isinstance(played.situation.said[use.responds_to], said.Attacks | said.Summons):
        is_a_battle = isinstance(played.situation.said[use.responds_to], said.Attacks)
        text += f" {TIMINGS[use.when]}" if is_a_battle and use.when != "attempt" else " in response"
    picked = dict.fromkeys(card for cards in use.picks.values() for card in cards)
    roles = {"paying with": use.paying, "targeting" if played.game.has_chains else "on": use.on, "picking": picked}
    text += "".join(f", {role} {wording.listing(names)}" for role, cards in roles.items() if (names := named(cards)))
    if use.does is not None:
        told = steps_told(played, use.does, use) or ("nothing more" if use.keeps else "nothing that matters here")
        text += f". The judge says what it does: {told}"
    return f"{text}."
