"""Timekeeper, bookkeeper and the NPCs' voice for Decade."""
