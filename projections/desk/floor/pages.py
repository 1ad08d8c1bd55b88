"""The forms that a judge opens: a card's details, a Summon, an effect's steps, and what the table did."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from ledger.errors import NotFound
from ledger.events import effects as fx
from ledger.events.words import ATTRIBUTES, FIELD, MONSTER_TYPES, SQUARES
from ledger.readers.notation.vocabulary import VOCABULARIES
from projections.desk.floor import situation as said
from projections.desk.floor.declaring import PENDULUM_ZONE
from projections.desk.floor.forms import Field, Form, Offer
from projections.desk.floor.labels import TableVoice, place_name, verbs_in_words
from projections.desk.floor.offers import hosts
from projections.desk.floor.playing import Played
from projections.desk.floor.questions import life_form, one
from projections.desk.floor.retelling import WAYS, steps_told
from projections.desk.floor.situation import Change
from projections.desk.floor.statements import needs_no_effect
from projections.desk.floor.steps import AWAITED, blanks, takes
from projections.model import wording
from projections.model.card import Card
from projections.reports.effect_words.steps import doing
from projections.reports.effect_words.terms import POSITIONS, tag
from projections.rules.ygo.moves import own_method

_TYPE_LINE = ("quick-play", "continuous", "counter", "effect", "tuner", "ritual", "fusion", "synchro", "xyz", "link")
_FATES = [("survived", "Not destroyed"), ("battle", "Destroyed by battle"), ("effect", "Destroyed by an effect")]
_FATES += [("rule", "Destroyed by rule"), ("destroyed", "Destroyed, and nobody said how")]


class PageAddress(Struct, frozen=True):
    """Which page is opened, and on what. None of it names a card, since it stands in the address."""

    form: str
    card: str = ""
    at: said.Index | None = None
    nth: said.Index | None = None
    verb: str = ""


class Page(Struct, frozen=True):
    title: str
    form: Form | None = None
    quote: str = ""
    lines: tuple[str, ...] = ()
    # Each list of taps, by its heading.
    offers: dict[str, list[Offer]] = {}
    # The page that its form leads to, if that is not the board.
    then: dict[str, str | int] = {}


def page_for(played: Played, opening: PageAddress) -> Page:
    has_its_play = opening.at is None or opening.at < len(played.situation.said)
    if opening.form not in _PAGES or not has_its_play or opening.card not in ("", *played.board.cards):
        raise NotFound("there is no such form. Go back to the board")
    return _PAGES[opening.form](played, opening)


def _card(played: Played, opening: PageAddress) -> Card:
    if not opening.card:
        raise NotFound("that card is not on the board")
    return played.board.cards[opening.card]


def _cards(played: Played, cards: Iterable[Card] | None = None) -> list[tuple[str, str]]:
    """Those that began on the field come first."""
    every = sorted(played.board.cards.values(), key=lambda card: card.id not in played.start.field)
    return [(card.id, played.board.name(card.id)) for card in (every if cards is None else cards)]


def _players(played: Played) -> list[tuple[str, str]]:
    return [(str(seat), played.board.player(seat)) for seat in (0, 1)]


def _details(played: Played, opening: PageAddress) -> Page:
    game, vocabulary = played.game, VOCABULARIES[played.game.id]
    if not (found := played.put_of(opening.card)):
        raise NotFound("that card was saved with an earlier call. Start from a copy of the board to change it")
    (at, put), card = found, _card(played, opening)
    fights, on_squares = put.unlisted or card.is_a_fighter, game.shared_field
    places = [(each, each) for each in SQUARES] if on_squares else [("", "On the field")]
    places += [(PENDULUM_ZONE, "Pendulum Zone")] * (
        not on_squares and (put.unlisted or card.printed.kind == "pendulum")
    )
    places += [(each, place_name(each)) for each in game.piles if each in vocabulary.places]
    positions = fx.distinct(vocabulary.positions.values()) if fights else ("face-up", "set")
    monsters = [
        ("", "No"),
        *_cards(played, (each for each in hosts(played) if each is not played.start.cards.get(put.card))),
    ]
    fields = [Field("said/name", "Its name", "text", least=1)] * put.unlisted + [
        Field("said/owner", "Whose", "list", _players(played)),
        Field("said/place", "Where it is as the call begins", "list", places),
        Field(
            "said/position",
            "Its position",
            "list",
            [("", "The usual one"), *((p, wording.sentence_case(POSITIONS[p])) for p in positions)],
        ),
    ]
    if put.unlisted:
        kinds = [(each, "Z/X" if each == "zx" else each.title()) for each in fx.distinct(vocabulary.kinds.values())]
        fields.append(Field("said/kind", "Its kind", "list", kinds))
        for stat in fx.distinct(vocabulary.stats.values()):
            fields.append(
                Field(f"said/{stat}", f"Its printed {wording.STATS[stat]}", "number", hint="Without any bonus")
            )
        fields.append(
            Field("said/cost", "Its cost", "number")
            if on_squares
            else Field("said/level", "Its Level, Rank or Link Rating", "number")
        )
    if on_squares:
        fields.append(Field("said/damage", "Damage so far", "number"))
    else:
        fields += [Field("said/summoned", "How it was Summoned", "list", [("", "Not said"), *WAYS.items()])] * fights
        fields += [Field("said/materials", "Materials under it", "number")] * fights
        fields += [
            Field("said/counters", "Counters on it", "number"),
            Field("said/controller", "Who controls it", "list", [("", "Its owner"), *_players(played)]),
            Field("said/on", "It is equipped to", "list", monsters),
            Field("said/under", "It is a material of", "list", monsters),
            Field("said/negated", "Its effects are negated already", "tick"),
        ]
    text = "Paste it, if it matters" if put.unlisted else "Only if the library's is missing or out of date"
    fields.append(Field("said/text", "Its printed text", "lines", hint=text + ", in Japanese" * on_squares))
    if put.unlisted and not on_squares:
        words = fx.distinct((*ATTRIBUTES, *MONSTER_TYPES, *_TYPE_LINE, *put.tags))
        fields.append(
            Field("said/tags", "Its Attribute, Type and type line", "many", [(each, tag(each)) for each in words])
        )
    return Page(played.board.name(card.id), Form(Change(put, at), fields, "Back to the board"))


def _figure(played: Played, opening: PageAddress) -> Page:
    card, stat = _card(played, opening), VOCABULARIES[played.game.id].stats.get(opening.verb)
    if not stat or card.id not in played.start.cards:
        raise NotFound("that card has no such figure")
    earlier = (at for at, each in played.all(said.Figure).items() if (each.card, each.stat) == (card.id, stat))
    now = said.Figure(card.id, stat, max(played.start.cards[card.id].figure(stat) or 0, 0))
    hint = "With every bonus, also those from the cards on this board"
    field = Field("said/amount", f"Its {wording.STATS[stat]} as the call begins", "number", hint=hint, least=1)
    return Page(played.board.name(card.id), Form(Change(now, next(earlier, None)), [field]))


def _summon(played: Played, opening: PageAddress) -> Page:
    card, name = _card(played, opening), played.board.name(opening.card)
    if played.game.shared_field:
        squares = [
            one(each, said.Summons(card.id, square=each)) for row in (6, 3, 0) for each in SQUARES[row : row + 3]
        ]
        return Page(f"{name} is played", offers={"On which square?": squares})
    others = [each for each in played.board.cards.values() if each is not card and (each.can_battle or each.is_monster)]
    fields = [
        Field("said/way", "How", "list", [each for each in WAYS.items() if each[0] not in ("flip", "tribute")]),
        Field(
            "said/using",
            "Its Tributes or materials",
            "many",
            _cards(played, sorted(others, key=lambda each: not each.on_field)),
        ),
        Field("said/position", "Its position", "list", [("", "Attack Position"), ("defense", "Defense Position")]),
    ]
    return Page(f"{name} is Summoned", Form(Change(said.Summons(card.id, own_method(card) or "normal")), fields))


def _steps(played: Played, opening: PageAddress) -> Page:
    """What an effect does, what a text applies by itself, or with neither, a move that no effect makes."""
    at, subject, quote, lines = _subject(played, opening)
    told = subject.does or () if subject else ()
    steps = {verb: blank for verb, blank in blanks(played.game).items() if _can_be_said_of(subject, blank)}
    words, name = verbs_in_words(played.game), played.board.name(subject.card) if subject else ""
    lines += tuple(wording.sentence(f"You said: {steps_told(played, [step], subject)}") for step in told if subject)
    title = f"What {name} does" if name else "With no effect behind it"
    here = {"form": "steps"} | {
        key: n for key in ("card", "at", "nth") if (n := getattr(opening, key)) not in (None, "")
    }
    if opening.verb in steps:
        step = said.Step(opening.verb, (opening.card,) * bool(opening.card))
        change = Change(replace(subject, does=(*told, step)), at) if subject else Change(said.Moves(step))
        path = f"said/does/{len(told)}" if subject else "said/step"
        cards, player, amount = takes(steps[opening.verb])
        players = _players(played) + [("both", "Both players")] * (not isinstance(steps[opening.verb], fx.Move))
        fields = [Field(f"{path}/amount", "How much", "number", least=1)] * amount
        fields += [Field(f"{path}/player", "Which player", "one", players, least=1)] * player
        fields += [Field(f"{path}/cards", "Which cards", "many", _cards(played), least=1)] * cards
        return Page(words[opening.verb], Form(change, fields, "Add this step"), quote, then=here if subject else {})
    offers: dict[str, list[Offer]] = {"": list(_second_thoughts(subject, at, here))}
    for verb, blank in steps.items():
        heading = "For the rest of the turn" if isinstance(blank, fx.Grant) else "Add a step"
        offer = Offer(words[verb], opens=here | {"verb": verb})
        offers.setdefault("While it applies" if isinstance(subject, said.Means) else heading, []).append(offer)
    return Page(title, None, quote, lines, offers)


def _can_be_said_of(subject: said.Uses | said.Means | None, step: fx.AnyStep) -> bool:
    return isinstance(step, fx.Grant) if isinstance(subject, said.Means) else bool(subject) or needs_no_effect(step)


def _subject(
    played: Played, opening: PageAddress
) -> tuple[int | None, said.Uses | said.Means | None, str, tuple[str, ...]]:
    """What the steps belong to: its place if it has been said already, its text, and the steps that stay as printed."""
    if opening.nth is not None:
        effects, new = _card(played, opening).effects, said.Means(opening.card, opening.nth)
        earlier = ((at, each) for at, each in played.all(said.Means).items() if replace(each, does=()) == new)
        at, means = next(earlier, (None, new))
        return at, means, "".join(each.text for each in effects[opening.nth : opening.nth + 1]), ()
    if opening.at not in (uses := played.all(said.Uses)):
        return None, None, "", ()
    use, heard = uses[opening.at], played.heard(opening.at)
    if not (heard and len(heard.effects) == 1):
        return opening.at, use, "", ()
    printed = list(fx.in_turn(heard.effects[0].body))
    if use.does is None:
        use = replace(use, keeps=next((nth for nth, step in enumerate(printed) if fx.has_unknown(step)), 0))
    say = TableVoice(played.game, played.board, heard.player)
    say.called |= {each.name: "its target" for each in fx.find(fx.Choice, heard.effects[0].targets)}
    kept = tuple(wording.sentence(f"As printed: {doing(say, step)}") for step in printed[: use.keeps])
    return opening.at, use, heard.effects[0].text, kept


def _second_thoughts(
    subject: said.Uses | said.Means | None, at: int | None, here: dict[str, str | int]
) -> Iterable[Offer]:
    if subject is None:
        return
    yield one(
        "That is all" if subject.does else "It does nothing more that matters",
        replace(subject, does=subject.does or ()),
        at,
    )
    if subject.does:
        yield Offer("Take the last step back", (Change(replace(subject, does=subject.does[:-1]), at),), here)
    if isinstance(subject, said.Uses) and subject.keeps:
        anew = Change(replace(subject, keeps=0, does=subject.does or ()), at)
        yield Offer("Say all of it, in place of the printed steps", (anew,), here)


def _trigger(played: Played, opening: PageAddress) -> Page:
    """For a card whose text is not known."""
    card, pile = _card(played, opening), played.game.discard_pile
    waits = {key: wording.trigger(played.board, make(card.id, pile)) for key, make in AWAITED.items()}
    offers = [one(wording.sentence_case(words), said.Uses(card.id, trigger=key)) for key, words in waits.items()]
    return Page(f"May {played.board.name(card.id)} use its trigger?", offers={"It must have been": offers})


def _ruled(played: Played, opening: PageAddress) -> Page:
    piles = [("", "The usual place"), *((each, place_name(each)) for each in played.game.piles if each != "no-zone")]
    fields = [
        Field("said/card", "Card", "list", _cards(played)),
        Field("said/fate", "The table took it to be", "one", _FATES, least=1),
        Field("said/source", "By which card", "list", [("", "Not said"), *_cards(played)]),
        Field("said/to", "Where they put it", "list", piles),
    ]
    return Page("What the table did", Form(Change(said.Ruled(opening.card, responds_to=opening.at)), fields))


def _took(played: Played, opening: PageAddress) -> Page:
    fields = [
        Field("said/amount", "How much", "number", least=1),
        Field("said/player", "To", "one", _players(played), least=1),
    ]
    fighters = [each for each in played.start.field.values() if each.can_battle]
    fields += [
        Field("said/card", "Or else to a card", "list", [("", "No"), *_cards(played, fighters)])
    ] * played.game.shared_field
    return Page("The damage that the table gave", Form(Change(said.Took()), fields))


def _choice(played: Played, opening: PageAddress) -> Page:
    cards = (
        each
        for each in played.board.cards.values()
        if each.zone in FIELD or each.zone in ("charge", "trash", "graveyard")
    )
    field = Field("said/cards", "The cards that were chosen", "many", _cards(played, cards), least=1)
    return Page("A choice that the rules leave to a player", Form(Change(said.Chooses()), [field]))


_PAGES: dict[str, Callable[[Played, PageAddress], Page]] = {
    "details": _details,
    "figure": _figure,
    "summon": _summon,
    "steps": _steps,
    "trigger": _trigger,
    "ruled": _ruled,
    "took": _took,
    "choice": _choice,
    "life": lambda played, _: Page("Life as the call begins", life_form(played)),
}
