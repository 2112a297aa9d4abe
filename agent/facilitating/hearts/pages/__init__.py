"""Hearts on the board and the phones."""

from agent.facilitating.hearts.pages.buttons import buttons
from agent.facilitating.hearts.pages.display import display
from agent.facilitating.pages.buttons import Pages

PAGES = Pages(buttons, display)
