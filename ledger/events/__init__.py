"""The vocabulary: frozen, tagged Structs. docs/format.md says how it may grow."""

# ruff: noqa: F403
from ledger.events.cards import *
from ledger.events.citations import *
from ledger.events.claims import *
from ledger.events.entry import *
from ledger.events.match import *
from ledger.events.officials import *
from ledger.events.play import *
from ledger.events.printing import *
from ledger.events.words import *
