"""Where the game is shown, and typed."""
