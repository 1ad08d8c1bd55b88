READERS = ("edopro", "duelingbook", "export", "archive", "notation", "pairings", "card_text", "plays")
