"""A game of Hearts as an episode guide."""
