"""What a game gives the board and the phones: things to show, and buttons to press."""
