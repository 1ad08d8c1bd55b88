"""The judge of an engine's replay."""
