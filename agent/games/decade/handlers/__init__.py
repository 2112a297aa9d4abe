"""Turns intents into commands and answers, a file for each chapter of the game."""
