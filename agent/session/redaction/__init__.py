"""Takes words out of the journal: which lines are meant, and everywhere that their words went."""
