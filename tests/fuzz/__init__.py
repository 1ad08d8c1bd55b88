READERS = ("edopro", "duelingbook", "export", "archive", "notation", "pairings", "card_text", "zx_card_text", "plays")
