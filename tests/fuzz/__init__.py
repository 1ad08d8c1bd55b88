READERS = ("edopro", "duelingbook", "export", "archive", "notation", "pairings")
