"""Timekeeper, bookkeeper and spare actor for Decade."""
