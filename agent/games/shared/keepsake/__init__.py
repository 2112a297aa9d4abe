"""What a game makes its keepsake of: the journal retraced, the best of the talk, and the book that they go in."""
