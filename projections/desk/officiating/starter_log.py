"""A commented log for somebody to fill in."""

from pathlib import Path

from msgspec import Struct

from ledger.errors import Refused
from ledger.readers.notation.starter import starter_log
from ledger.system.atomic_files import whole_file
from projections.desk.desk import Actor
from projections.rules.games import rule_set


class Starter(Struct, frozen=True):
    text: str
    # Where it was written, if anywhere.
    file: Path | None


def start_log(actor: Actor, rules: str, players: str, file: Path | None, *, overwrite: bool = False) -> Starter:
    actor.as_judge("start a log")
    names = [" ".join(name.split()) for name in players.replace("、", ",").split(",")]
    if len(names) != 2 or not all(names) or names[0].casefold() == names[1].casefold():
        raise Refused("give two different names with a comma between them (`players`)")
    text = starter_log(rule_set(rules).game.id, rules, (names[0], names[1]))
    if file is not None:
        file = file if file.suffix else file.with_name(f"{file.name}.match")
        with whole_file(file, overwrite=overwrite) as draft:
            draft.write_text(text, "utf-8", "replace")
    return Starter(text, file)
