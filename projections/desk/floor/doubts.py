"""Turns each text that leaves a verdict uncertain into the question that would settle it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.cards.in_play import usual_summon
from ledger.events import effects as fx
from ledger.events.words import Way
from ledger.readers.notation.known_card import open_points
from projections.desk.floor import situation as said
from projections.desk.floor.forms import Field, Form, Offer
from projections.desk.floor.labels import TableVoice
from projections.desk.floor.playing import Played
from projections.desk.floor.questions import Question, all_listed, on_a_figure, one, telling
from projections.desk.floor.retelling import WAYS, as_printed
from projections.desk.floor.setup import pile_descriptions
from projections.desk.floor.situation import Change
from projections.model.card import Card
from projections.model.verdicts import MISSING
from projections.reports.effect_words.selectors import several
from projections.rules.outlook import outlook_of

_FROM_ITS_SUMMON = ("own-way", "untributed", "summoned-by", "made-from", "used-for")


def on_doubts(played: Played, choices: Sequence[Question], new_id: str) -> Iterator[Question]:
    """A doubt about an effect whose `choices` are open waits for those."""
    waived = {(each.card, each.nth) for each in played.all(said.Means).values()}
    for card_id, text in fx.distinct((each.card.id, each.text) for each in played.judge.unread):
        card = played.board.cards[card_id]
        yield from (on_a_figure(played, card, stat) for stat, missing in MISSING.items() if missing == text)
        nths = [nth for nth, each in enumerate(card.effects) if each.text == text]
        if pending := [each for each in choices if (each.card, each.quote) == (card.id, text)]:
            yield replace(pending[0], needed=True)
        elif nths:
            effect = card.effects[nths[0]]
            found = (*_counts(played, card, effect), *_summons(played, card, effect))
            found = found or (*_player_card(played, card, effect, new_id), *_conditions(played, card, effect))
            if found or (card.id, nths[0]) not in waived:
                question = found[0] if found else _unread(played, card, effect, nths[0])
                yield replace(question, card=question.card or card.id, quote=text)
        elif text not in MISSING.values():
            yield from _untold(played, card, text)


def _counts(played: Played, card: Card, effect: fx.Effect) -> Iterator[Question]:
    if card.id not in played.start.cards:
        return
    outlook, every = outlook_of(played.start, card.id), pile_descriptions(card.effects)
    for part in fx.find(fx.Count | fx.Total | fx.Exists, effect):
        more = outlook.undeclared(part.cards)
        is_plain = part in (fx.Count(part.cards), fx.Exists(part.cards))
        if (
            part.cards not in every
            or more == 0
            or (more and is_plain)
            or (isinstance(part, fx.Exists) and outlook.holds(part))
        ):
            continue
        piles, counts = tuple(outlook.open_piles(part.cards)), said.Counts(card.id, every.index(part.cards))
        cards = several(TableVoice(played.game, played.board, card.controller), part.cards)
        shown = (*outlook.select(part.cards), *outlook_of(played.board, card.id).select(part.cards))
        besides = ", besides the ones on this board" * bool(shown)
        listed = all_listed(played, piles)
        if not is_plain:
            yield Question(f"It asks about the {cards}. Add each of them.", offers=(listed,), piles=piles)
        elif isinstance(part, fx.Exists):
            offers = (one("Yes", replace(counts, more=1)), one("No", counts), listed)
            yield Question(f"Are there any {cards}?", offers=offers)
        else:
            form = Form(Change(counts), [Field("said/more", "How many", "number", least=1)])
            yield Question(f"How many {cards} are there{besides}?", "", "", (listed,), form)


def _summons(played: Played, card: Card, effect: fx.Effect) -> Iterator[Question]:
    def asks(part: object) -> bool:
        words = (getattr(part, name, "") for name in ("status", "relation"))
        return isinstance(part, fx.SummonedBy | fx.CameFrom) or any(each in _FROM_ITS_SUMMON for each in words)

    if card.id not in played.start.cards:
        return
    outlook, left = outlook_of(played.start, card.id), list(fx.parts_of(effect))
    descriptions = []
    while left:
        # The widest description that has such a term tells best which monsters could be meant.
        if isinstance(part := left.pop(0), fx.Selector) and any(map(asks, fx.terms(part))):
            descriptions.append(part)
            del left[: len(list(fx.parts_of(part))) - 1]
    for monster in played.start.field.values():
        found, printed = played.put_of(monster.id), monster.printed
        is_open = monster.can_battle and not monster.summoned and not monster.face_down
        if (
            found
            and is_open
            and not found[1].summoned
            and any(outlook.fits(each, monster) is None for each in descriptions)
        ):
            printing = played.board.printings.of(printed.code, printed.name)
            usual = usual_summon(printing, printed.tags) if printing else "normal"
            ways: tuple[Way, ...] = (
                (usual, "special") if usual != "normal" else ("normal", "tribute", "flip", "special")
            )
            words = WAYS if not played.game.shared_field else {"played": "Played", "special": "By an effect"}
            ways = ("played", "special") if played.game.shared_field else ways
            offers = tuple(one(words[way], replace(found[1], summoned=way), found[0]) for way in ways)
            yield Question(f"How did {played.board.name(monster.id)} come to the field?", offers=offers)


def _player_card(played: Played, card: Card, effect: fx.Effect, new_id: str) -> Iterator[Question]:
    outlook, seat = outlook_of(played.board, card.id), card.controller
    if names := fx.distinct(each.name for each in fx.find(fx.PlayerIs, effect) if outlook.holds(each) is None):
        put = said.Put(new_id, "", seat, unlisted=True, kind="player")
        offers = tuple(one(name, replace(put, name=name)) for name in (*names, "Another Player card"))
        yield Question(f"Which Player card does {played.board.player(seat)} have?", offers=offers)


def _conditions(played: Played, card: Card, effect: fx.Effect) -> Iterator[Question]:
    answered = {each.words for each in played.all(said.Answers).values() if each.card == card.id}
    # Once the judge has said what it does, only what it needs in order to be activated is still asked.
    is_told = any(use.does is not None for _, use, _ in _uses_of(played, card, effect.text))
    for words in (
        each for each in fx.questions_of([replace(effect, body=None) if is_told else effect]) if each not in answered
    ):
        offers = tuple(one(word, said.Answers(card.id, words, word == "Yes")) for word in ("Yes", "No"))
        tell = (telling(at) for at, _, _ in _uses_of(played, card, effect.text))
        printed = as_printed(words, card.effects)
        yield Question(f"Is this so: “{printed}”?" if printed else "Does its condition hold?", offers=(*offers, *tell))


def _uses_of(played: Played, card: Card, text: str) -> Iterator[tuple[int, said.Uses, bool]]:
    """Each with whether the judge has yet to say that it could be activated."""
    for at, use in played.all(said.Uses).items():
        heard = played.heard(at)
        if (
            use.card == card.id
            and not use.lingering
            and (not heard or any(each.text in ("", text) for each in heard.effects) or not heard.effects)
        ):
            yield at, use, use.allowed is None and not (heard and heard.is_sure)


def _unread(played: Played, card: Card, effect: fx.Effect, nth: int) -> Question:
    offers = []
    for at, use, is_open in _uses_of(played, card, effect.text):
        if is_open and at not in played.refused:
            yes = replace(use, allowed=True)
            ways = (one("Yes, it can", yes, at), one("No, it cannot", replace(use, allowed=False), at))
            return Question("This could not all be worked out. Can it be activated now?", offers=ways)
        if at not in played.refused and not use.trigger and (use.does is None or use.keeps):
            offers.append(telling(at))
    if not offers or open_points(effect):
        offers.append(one("It changes nothing here", said.Means(card.id, nth)))
        offers.append(Offer("It applies…", opens={"form": "steps", "card": card.id, "nth": nth}))
    return Question("This could not all be worked out, and could change the verdict.", offers=tuple(offers))


def _untold(played: Played, card: Card, text: str) -> Iterator[Question]:
    """For a use that fits none of the card's effects as they were read."""
    for at, use, _ in _uses_of(played, card, text):
        if use.does is None and not use.trigger:
            yield Question("What does it do?", card.id, text, (telling(at),))
