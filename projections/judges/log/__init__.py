"""The judge of a match log."""
