"""Decade, by Jessica Hammer."""
