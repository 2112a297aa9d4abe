"""How soon it answers, how it stands an hour of talk, and what it takes to start. See docs/dev/measurements.md."""
