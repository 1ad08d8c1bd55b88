"""The use cases of a tournament: sheets, filing matches, a judge's corrections, and its overview."""
