"""What a card's English text says that it can do, by its general wording. Start at `deeds`.

A sign is a lead, and no reading of the card: it says which cards could be behind something that a replay shows.
Patterns are kept as text, so that each is compiled only once a card needs it. A test with `in` that stands before a
search changes no answer: it spares most sentences the search.
"""
