"""What any game may use: the interview, the roster and NPC speech."""
