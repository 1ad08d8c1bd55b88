"""The modules that nothing else imports, each of which adds its rules to the grammar as it is imported."""

# ruff: noqa: F401
from ledger.cardtext.ygo_en import damage, figures, moves, permissions, presence, protection, sentences, triggers, verbs
