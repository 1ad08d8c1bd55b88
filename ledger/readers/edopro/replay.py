"""From a replay's bytes to its entries."""

import struct
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from ledger import events as ev
from ledger.cards.catalogue import Catalogue
from ledger.cards.describing import descriptions
from ledger.errors import bad_input
from ledger.readers.card_lists.card_files import catalogue, is_card_file
from ledger.readers.card_lists.folders import find_card_databases
from ledger.readers.edopro.container import COPY_AGAIN, Container, open_container
from ledger.readers.edopro.dealer import Dealer
from ledger.readers.edopro.duel import Duel
from ledger.readers.edopro.entry_list import EntryList
from ledger.readers.edopro.places import EXTRA, HAND, Unreadable
from ledger.readers.edopro.snapshot_facts import SnapshotFacts
from ledger.readers.edopro.tabletop import Tabletop
from ledger.readers.files import File
from ledger.readers.reader import FormatReader, FoundMatch

HINT, START, UPDATE_DATA, UPDATE_CARD, RELOAD_FIELD, AI_NAME = 2, 4, 6, 7, 162, 163
# Prompts, animations, notices that repeat another message, and the copy of the inputs at the end.
PASSED_OVER = {
    *(1, 3, 8, *range(10, 27), 34, 56, 61, 63, 65, 71, 80, 81, 95, 96, 97, *range(120, 124)),
    *(*range(130, 134), *range(140, 144), 160, 164, 165, 170, 180, 230, 231),
}
UNRECOGNISED_BYTES = 4096
NAME_CHARACTERS = 100


class EdoproReader(FormatReader):
    def __init__(self, cards: Sequence[Path]) -> None:
        super().__init__([p for p in cards if (any(p.rglob("*.cdb")) if p.is_dir() else not is_card_file(p))])
        self._catalogue = cache(catalogue)

    def read(self, file: File) -> Iterator[FoundMatch]:
        data, paths = file.read(), tuple(self.cards or (find_card_databases(file.path) if file.on_disk else ()))
        yield FoundMatch(file.stem, None, read_replay(data, file.name, self._catalogue(paths)))


def read_replay(data: bytes, file: str, names: Catalogue | None = None) -> list[ev.Entry]:
    """The entries of one duel. Without `names`, cards are known by their passcodes, and no text is kept."""
    container = open_container(data, file)
    record = EntryList(container.opened)
    sightings = SnapshotFacts(Tabletop(record))
    _play(container, sightings, names)
    _name_cards(sightings, names)
    if names and names.shelves:
        aliases = {code: sight.alias for code, sight in (sightings.on_field | sightings.off_field).items()}
        # After the play, so that its events have the same numbers with and without a library.
        action = record.entries[-1].action + 1
        record.entries += [ev.Entry(event, action) for event in descriptions(record.entries, names, aliases)]
    return record.entries


def _play(container: Container, sightings: SnapshotFacts, names: Catalogue | None) -> None:
    table, record = sightings.table, sightings.table.record
    dealer, duel = Dealer(table, (len(container.teams[0]), len(container.teams[1]))), Duel(table, sightings, names)
    handlers = _handlers(dealer, duel, sightings)
    packets = container.packets(table.seen, table.unread)
    try:
        for record.packet, kind, payload in packets:
            if handler := handlers.get(kind):
                if not dealer.started and kind not in (HINT, START, RELOAD_FIELD):
                    raise Unreadable("the replay is damaged: play comes before the duel starts")
                handler(payload)
                if duel.flashed and kind not in (HINT, UPDATE_DATA, UPDATE_CARD):
                    duel.flashed.clear()
            elif kind == AI_NAME:
                name = payload[2:].partition(b"\0")[0].decode(errors="replace")[:NAME_CHARACTERS]
                record.amend(0, players=(container.opened.players[0], name))
            elif kind not in PASSED_OVER:
                if not dealer.started or len(payload) > UNRECOGNISED_BYTES:
                    raise Unreadable(f"the replay is damaged, or from a newer EDOPro: message {kind} is not known")
                record.add(ev.Unrecognised(f"message {kind}", payload.hex()))
    except (Unreadable, struct.error) as error:
        # Broken framing further on is the likelier cause, and says more.
        for _ in packets:
            pass
        cause = str(error) if isinstance(error, Unreadable) else f"the replay is damaged: message {kind} is too short"
        raise bad_input(container.file, f"packet {record.packet}", cause, COPY_AGAIN) from None
    if not dealer.started:
        raise bad_input(container.file, f"packet {record.packet}", "the replay ends before the duel starts", COPY_AGAIN)


def _handlers(dealer: Dealer, duel: Duel, sightings: SnapshotFacts) -> dict[int, Callable[[bytes], None]]:
    return {
        HINT: duel.hint,
        START: dealer.start,
        5: duel.win,
        UPDATE_DATA: sightings.zone,
        UPDATE_CARD: sightings.card,
        30: partial(duel.confirm, excavated=True),
        31: duel.confirm,
        32: dealer.shuffle_deck,
        33: partial(dealer.shuffle_pile, HAND),
        35: dealer.swap_graveyard_and_deck,
        36: dealer.shuffle_set_cards,
        37: dealer.reverse_decks,
        38: duel.deck_top,
        39: partial(dealer.shuffle_pile, EXTRA),
        40: duel.new_turn,
        41: duel.new_phase,
        42: partial(duel.confirm, excavated=True),
        50: duel.move,
        53: duel.change_position,
        54: partial(duel.arrive, "set"),
        55: duel.swap,
        60: partial(duel.arrive, "summon"),
        62: partial(duel.arrive, "summon"),
        64: duel.flip_summon,
        70: duel.activate,
        72: duel.resolve,
        73: duel.resolved,
        74: duel.end_chain,
        75: partial(duel.negate, "activation"),
        76: partial(duel.negate, "effect"),
        83: duel.target,
        90: dealer.draw,
        91: duel.damage,
        92: duel.recover,
        93: duel.equip,
        94: duel.set_life,
        100: duel.pay,
        101: partial(duel.change_counters, +1),
        102: partial(duel.change_counters, -1),
        110: duel.declare_attack,
        111: duel.battle,
        112: duel.negate_attack,
        113: duel.start_damage_step,
        114: duel.end_battle,
        161: dealer.tag_swap,
        RELOAD_FIELD: dealer.reload_field,
        190: dealer.remove_cards,
    }


def _name_cards(sightings: SnapshotFacts, names: Catalogue | None) -> None:
    """Completes each declaration with what the whole file says of that card."""
    table, entries = sightings.table, sightings.table.record.entries
    for deck in table.all_decks:
        deck.name_the_unseen()
    # Most cards have copies, so each passcode is looked up once.
    known = {code: sightings.printed(code) for code in {card.code for card in table.cards} if code}
    name = {code: names.name(code, printed.alias, printed.kind) if names else "" for code, printed in known.items()}
    for card in table.cards:
        if printed := known.get(code := card.code):
            base, entry = card.printed or printed, entries[card.declared]
            declared = replace(
                entry.event, kind=printed.kind, name=name[code], code=code, atk=base.base_atk, defense=base.base_defense
            )
            entries[card.declared] = ev.Entry(declared, entry.action, entry.place)
