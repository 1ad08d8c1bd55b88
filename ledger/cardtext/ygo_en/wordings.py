"""The modules that add their rules to the grammar as they are imported, and that the reader needs for nothing else."""

# ruff: noqa: F401
from ledger.cardtext.ygo_en import (
    actors,
    damage,
    equips,
    figures,
    history,
    moments,
    permissions,
    presence,
    protection,
    references,
    sentences,
    summons,
    verbs,
)
