"""A judge's acts on a stored match. Each appends events, and gives the match as it then is."""
