"""A toy game, to prove that a new one needs no more than its own folder and a line in the registry."""
