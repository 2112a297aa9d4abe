"""Sets what a group takes home: the game's book, and the transcript."""
