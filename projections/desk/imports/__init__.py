"""Brings in matches, exports and card lists, from files or uploads."""
