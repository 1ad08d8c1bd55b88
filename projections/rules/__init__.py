"""The rules of both games, as functions of the board. No clock, database or terminal."""
