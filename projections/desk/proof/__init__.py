"""Receipts, signatures, keys, verification and backups."""
