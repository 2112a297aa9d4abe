"""Reads what users bring: table files, transcripts, captions and recordings."""
