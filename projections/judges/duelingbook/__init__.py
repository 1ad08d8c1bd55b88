"""The judge of a DuelingBook replay."""
