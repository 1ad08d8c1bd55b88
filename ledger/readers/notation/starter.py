"""A commented log to start from."""

from ledger.errors import bad_input
from ledger.readers.notation.lines import Word, fold, split_words

_OPENING = """\
# A match log. Write only the cards and actions that matter, one statement a line.
# A # starts a comment. Indentation puts a line under the one above it.
# Write the causes: damage, lost life and destroyed cards are worked out for you.
rules {rules}
players {first}, {second}

"""
_PLAY = {
    "zx": """\
# Life where the log begins, if it is not 4:
# life {first} 2

# Each card has a short id, and may have its "Printed Name".
# The squares are a1 to c3. The Player Square of {first} is b1, and that of {second} is b3.
# Other places: hand deck life resource charge trash dynamis removed
card striker "Your Attacker" owner={first} at=b2 power=5000
card blast "Your Event" owner={first} at=hand kind=event
card guard "Their Defender" owner={second} at=a2 power=4000 tags=Angel
  # A card's standing abilities stand under it.
  power +500 to self per other own Angel
card scout "Their Other Z/X" owner={second} at=c2 power=3000 tags=Angel

turn {first}
attack striker guard
# What the table decided about the action above. The audit holds it against the rules.
ruled guard destroyed by battle with striker

# What an effect does stands under it: damage, power, destroy, move, protect and more.
effect blast
  damage scout 3000
""",
    "ygo": """\
# Life Points where the log begins, if they are not 8000:
# life {first} 2300

# Each card has a short id, and may have its "Printed Name".
# The zones are m1 to m5, s1 to s5 and field, on the owner's side.
# Other places: hand deck extra graveyard banished
card striker "Your Attacker" owner={first} at=m1 atk=1800 def=1000
card blast "Your Spell" owner={first} at=hand kind=spell
card guard "Their Monster" owner={second} at=m1 atk=1400 def=1200
card wall "Their Other Monster" owner={second} at=m2 atk=300 def=500 position=defense
  # A card's standing abilities stand under it.
  protect self from battle

turn {first}
attack striker guard
# What the table decided about the action above. The audit holds it against the rules.
ruled guard destroyed by battle with striker

# What an effect does stands under it: damage, power, destroy, move, protect and more.
effect blast
  destroy wall
""",
}


def starter_log(game: str, rules: str, players: tuple[str, str]) -> str:
    """A small log of `game`, "zx" or "ygo", that has no finding as it stands."""
    if fold(players[0]) == fold(players[1]):
        raise bad_input("", "", "both players have the same name", "Tell them apart, with an initial for example")
    first, second = map(_written, players)
    return (_OPENING + _PLAY[game]).format(rules=rules, first=first, second=second)


def _written(name: str) -> str:
    """The name as the notation reads it back: in quotes, unless it is one plain word."""
    name = " ".join(name.split())
    if name.isalnum() and split_words(name[:100]) == [Word(name)]:
        return name
    if not name or len(name) > 100 or not name.isprintable() or not set(name).isdisjoint('"“”＂»'):
        raise bad_input("", "", f"{name[:100]!r} cannot be a player's name", "Use a short one without quotation marks")
    return f'"{name}"'
