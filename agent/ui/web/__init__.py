"""The board and the phones: pages that show the game, and feed the same loop as speech."""
