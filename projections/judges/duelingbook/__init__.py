"""The judge of a manual simulator's record."""
