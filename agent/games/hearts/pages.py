"""Hearts on the board and the phones."""

from agent.dialogue.buttons import Pages
from agent.games.hearts.board import display
from agent.games.hearts.buttons import buttons

PAGES = Pages(buttons, display)
