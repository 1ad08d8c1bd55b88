"""Game mechanics: neither battle nor effect, with no responsible player, and nothing protects from them."""

from collections.abc import Collection, Iterator

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events.words import MONSTER_ZONES
from projections.model.board import Board
from projections.model.card import Card
from projections.model.chapter import Chapter
from projections.model.verdicts import Basis, CardVerdict, Reason
from projections.rules.abilities import in_force, printed_on
from projections.rules.game import RuleSet
from projections.rules.ygo.destruction import DESTROY_PAGE

CHAPTER = Chapter(DESTROY_PAGE)
MECHANIC = CHAPTER.rule(
    "ygo-mechanic",
    "Destroyed by game mechanics",
    "Some rules of the game destroy a card by themselves. That is neither battle nor effect, and no player is "
    "responsible. No protection stops it and no card can be destroyed in its place, but its destination can still "
    "change.",
)


def mechanic(rule: str, *reasons: Reason, basis: Basis = "derived") -> CardVerdict:
    return CardVerdict("rule", rule, reasons, basis=basis)


MAINTENANCE = CHAPTER.rule(
    "ygo-maintenance",
    "Game mechanic: a maintenance cost",
    "A card whose text destroys it unless a maintenance cost is paid is destroyed when that cost goes unpaid.",
)
EQUIP_LOST = CHAPTER.rule(
    "ygo-equip-lost",
    "Game mechanic: an Equip Card loses its monster",
    "An Equip Card is destroyed when its monster leaves the field or is turned face-down. One that never attached "
    "is only sent to the Graveyard.",
)


def lost_equip(board: Board, monster: Card, equipped: int, lost: int, basis: Basis = "derived") -> CardVerdict:
    """`equipped` and `lost` are the events at which the card got its monster, and lost it."""
    flipped = monster.zone in MONSTER_ZONES and (monster.face_down or monster.arrived < lost)
    gone = Reason(lost, f"that monster {'was turned face-down' if flipped else 'left its Monster Zone'}")
    return mechanic(EQUIP_LOST, _equipped(board, monster, equipped), gone, basis=basis)


def _equipped(board: Board, monster: Card, event: int) -> Reason:
    return Reason(event, f"it was equipped to {board.name(monster.id, shown=True)}")


EQUIP_UNFIT = CHAPTER.rule(
    "ygo-equip-unfit",
    "Game mechanic: the monster no longer qualifies",
    "An Equip Card that can be equipped only to certain monsters is destroyed when its monster stops being one of "
    "them.",
)


def fits_its_equip(board: Board, equip: Card, monster: Card) -> bool:
    limits = printed_on(board, equip, fx.EquipOnly)
    return all(each.outlook.fits(each.ability.cards, monster) is not False for each in limits)


EQUIP_NEGATED = CHAPTER.rule(
    "ygo-equip-negated",
    "Game mechanic: the equipping effect is negated",
    "A card that a monster equipped to itself by its own effect is destroyed when that effect stops applying.",
)


def failed_equips(board: Board) -> Iterator[tuple[Card, CardVerdict]]:
    for card in board.field.values():
        if card.lost:
            yield card, lost_equip(board, board.cards[card.lost[0]], card.equipped_at, card.lost[1])
        elif card.equipped_to:
            monster = board.cards[card.equipped_to]
            name, equipped = board.name(monster.id, shown=True), _equipped(board, monster, card.equipped_at)
            if not fits_its_equip(board, card, monster):
                unfit = Reason(board.number, f"{name} no longer meets its conditions")
                yield card, mechanic(EQUIP_UNFIT, equipped, unfit)
            elif card.equipped_by_effect and monster.negated:
                negated = Reason(monster.negated, f"the effect of {name} that equipped it was negated")
                yield card, mechanic(EQUIP_NEGATED, equipped, negated)


ONLY_ONE = CHAPTER.rule(
    "ygo-only-one",
    "Game mechanic: only one may be there",
    "When a card comes face-up and breaks a limit such as 'you can only control 1', the newer card is destroyed. "
    "Among cards that came together, their controller picks.",
)


def over_the_limit(
    board: Board, picks: Collection[str], together_since: int
) -> Iterator[tuple[Card, Card, CardVerdict]]:
    """Each card too many, with the one that stays. Among cards that came together, the player picks."""
    for each in in_force(board, fx.OnlyOne):
        limit, source = each.ability, each.source
        group = [
            card
            for card in board.field.values()
            if not card.face_down
            and (limit.both_fields or card.controller == source.controller)
            and (each.outlook.fits(limit.cards, card) if limit.cards else _same_name(card, source))
        ]
        group.sort(
            key=lambda card: (
                min(card.face_up_since, together_since),
                card.id in picks,
                card.controller != board.turn_player,
                card.face_up_since,
            )
        )
        for card in group[1:]:
            there = Reason(group[0].face_up_since, f"{board.name(group[0].id)} was face-up, and only one may be")
            yield card, group[0], mechanic(ONLY_ONE, there, Reason(card.face_up_since, "it came face-up too"))


def _same_name(card: Card, source: Card) -> bool:
    if source.printed.name:
        return card.printed.name == source.printed.name
    return not card.printed.name and any(isinstance(each, fx.OnlyOne) for each in card.abilities)


EXPIRED = CHAPTER.rule(
    "ygo-expired",
    "Game mechanic: a Spell or Trap runs out",
    "A Spell or Trap Card that stays on the field only through an effect, as Swords of Revealing Light does, is "
    "destroyed when that effect ends.",
)
NO_ZONE = CHAPTER.rule(
    "ygo-no-zone",
    "Game mechanic: no zone for a change of control",
    "If a player would take control of a monster and has no free Monster Zone, it is destroyed where it stands, "
    "under its old controller.",
)
FIELD_SHARED = CHAPTER.rule(
    "ygo-field-shared",
    "Game mechanic: a new Field Spell (before 2014)",
    "Under ygo-2010, or field-spells=shared, only one Field Spell can be face-up. Playing another face-up "
    "destroys it, on either side.",
)


def older_field_spells(board: Board, rules: RuleSet) -> Iterator[tuple[Card, CardVerdict]]:
    if rules.options["field-spells"] == "shared":
        face_up = sorted((card for card in board.at("field") if not card.face_down), key=lambda c: c.face_up_since)
        for card in face_up[:-1]:
            newer = Reason(face_up[-1].face_up_since, f"another Field Spell, {board.name(face_up[-1].id)}, was played")
            yield card, mechanic(FIELD_SHARED, newer)


FIELD_REPLACED = CHAPTER.rule(
    "ygo-field-replaced",
    "Game mechanic: replacing your own Field Spell (before 2014)",
    "Under ygo-2010, or field-replace=destroy, a new Field Spell destroys the card in your own Field Zone, Set or "
    "face-up. Today that card is only sent to the Graveyard.",
)
LOOP = CHAPTER.rule(
    "ygo-loop",
    "Game mechanic: an infinite loop",
    "The card that a judge names as the cause of an infinite loop with no net change is destroyed. Under Policy "
    "2.1 of the Americas (loop=send) it is only sent to the Graveyard.",
    f"{DESTROY_PAGE} and https://yugipedia.com/wiki/Infinite_Loop",
)
NO_ZONE_RETURN = CHAPTER.rule(
    "ygo-no-zone-return",
    "Game mechanic: no zone to return to",
    "A briefly banished monster that is due back and has no free zone is placed in the Graveyard. In the TCG of "
    "2010 (ygo-2010, or full-return=destroy) it was destroyed.",
    "Edison rulings, https://github.com/vivaria/edisonrul.ing, and a digest of OCG rulings, "
    "https://github.com/lucays/OCG-Rule-documentation",
)
CARD_RULING = CHAPTER.rule(
    "ygo-card-ruling",
    "Game mechanic: a card ruling",
    "A ruling on a certain card can destroy it as a game mechanic does. The log names the ruling, and the audit "
    "takes its word.",
)


# What the log states to its rule, its reason, and the option that can make it a mere send.
INVOKED = {
    "maintenance": (MAINTENANCE, "its maintenance cost was not paid", None),
    "expired": (EXPIRED, "the effect that kept it on the field ran out", None),
    "loop": (LOOP, "a judge named it as the cause of an infinite loop", "loop"),
    "no-zone": (NO_ZONE, "its new controller had no free Monster Zone", None),
    "no-zone-return": (NO_ZONE_RETURN, "it was due back, and there was no free Monster Zone", "full-return"),
    "field-replaced": (FIELD_REPLACED, "its controller put a new Field Spell in its place", "field-replace"),
    "card-ruling": (CARD_RULING, "a judge named a card ruling", None),
}


def invoked(rules: RuleSet, event: ev.MechanicInvoked, number: int) -> tuple[CardVerdict, bool]:
    """The verdict, and whether these rules destroy for it."""
    rule, why, option = INVOKED[event.mechanic]
    reason = Reason(number, f"{why}: {event.ruling}" if event.ruling else why)
    return mechanic(rule, reason), option is None or rules.options[option] == "destroy"
