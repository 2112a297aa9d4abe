"""Phones as microphones: their sound, their clocks, and which of them is nearest whoever is speaking."""
