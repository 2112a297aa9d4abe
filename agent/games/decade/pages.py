"""Decade on the board and the phones."""

from agent.dialogue.buttons import Pages
from agent.games.decade.board import display
from agent.games.decade.buttons import buttons

PAGES = Pages(buttons, display)
