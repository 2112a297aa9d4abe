"""The one interpreter: who a line is for, and what it means."""
