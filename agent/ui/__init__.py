"""Where a game is shown: the terminal, the pages and the keepsake."""
