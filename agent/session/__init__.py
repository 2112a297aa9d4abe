"""One game being played: its history, its transactions, undo, redaction and the players."""
