"""What a card does, as data. Card text and the typed notation are both read into this one model.

Start at `tree.Effect`. Whatever was not understood stays in its place, as one of the `Unknown...` nodes.
"""

# ruff: noqa: F403
from ledger.events.effects.abilities import *
from ledger.events.effects.conditions import *
from ledger.events.effects.parts import *
from ledger.events.effects.reach import *
from ledger.events.effects.selectors import *
from ledger.events.effects.tree import *
from ledger.events.effects.triggers import *
from ledger.events.effects.verbs import *
