"""A commented log for somebody to fill in."""

import csv
from pathlib import Path

from msgspec import Struct

from ledger.errors import Refused
from ledger.messages import Needs
from ledger.names import fold
from ledger.readers.notation.starter import starter_log
from ledger.system.atomic_files import whole_file
from projections.desk.acts import typed
from projections.desk.desk import Actor
from projections.rules.games import rule_set


class Starter(Struct, frozen=True):
    text: str
    # Where it was written, if anywhere.
    file: Path | None


def two_names(players: str) -> tuple[str, str]:
    """From "Aoi, Ren". A name with a comma in it goes in quotes."""
    line = " ".join(typed(players, "the players' names", required=False).split()).replace("、", ",")
    names = [name.strip() for name in next(csv.reader([line], skipinitialspace=True))]
    if len(names) != 2 or not all(names) or fold(names[0]) == fold(names[1]):
        raise Refused("give two different names with a comma between them", Needs("players"))
    return names[0], names[1]


def start_log(actor: Actor, rules: str, players: str, file: Path | None, *, overwrite: bool = False) -> Starter:
    actor.as_judge("start a log")
    text = starter_log(rule_set(rules).game.id, rules, two_names(players))
    if file is not None:
        file = file if file.suffix else file.with_name(f"{file.name}.match")
        with whole_file(file, overwrite=overwrite) as draft:
            draft.write_text(text, "utf-8", "replace")
    return Starter(text, file)
