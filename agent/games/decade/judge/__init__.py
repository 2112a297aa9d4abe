"""Suggests whether a claim in Decade should be kept, from what was said in the Scene."""
