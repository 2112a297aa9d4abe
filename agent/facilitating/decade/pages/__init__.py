"""Decade on the board and the phones."""

from agent.facilitating.decade.pages.buttons import buttons
from agent.facilitating.decade.pages.display import display
from agent.facilitating.pages.buttons import Pages

PAGES = Pages(buttons, display)
