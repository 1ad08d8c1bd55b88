"""The one grammar that the modules of this folder add to."""

from ledger.cardtext.grammar import Grammar

ENGLISH = Grammar()
rule, reads, table, phrases, scan = ENGLISH.rule, ENGLISH.reads, ENGLISH.table, ENGLISH.phrases, ENGLISH.scan
