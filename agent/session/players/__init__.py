"""Looking after the players, whatever the game: their voices, their patience, and how they like to be spoken to."""
