"""A campaign of Decade as a chronicle."""
