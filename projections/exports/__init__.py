"""Matches as files to hand out: jsonl, tables, text and pages."""
