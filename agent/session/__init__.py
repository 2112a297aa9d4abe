"""What to say, and when. `session` runs any game; each game has a folder."""
