"""A judge's work on one match: recording, rulings, corrections and disputes."""
