"""The wiring: the one loop, preferences, starting models, and work done ahead."""
