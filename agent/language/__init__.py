"""From what was heard to what was meant. Phrases are data; nothing here knows a game."""
