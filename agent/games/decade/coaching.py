"""Tells people how to do a thing in the way that they are playing: by a phrase, or by a button."""

from agent.session.transaction import PublicTransaction


def by_buttons(tx: PublicTransaction) -> bool:
    """A table that talks is taught the phrases, though a board is showing."""
    return bool(tx.heard and tx.heard.page) or (tx.setting.board and not tx.aloud)


def say(tx: PublicTransaction, occasion: str, /, **values: object) -> None:
    tx.say(f"page.{occasion}" if by_buttons(tx) else occasion, **values)


def has_said(tx: PublicTransaction, occasion: str) -> bool:
    return tx.has_said(occasion) or tx.has_said(f"page.{occasion}")


def say_once(tx: PublicTransaction, occasion: str, /, **values: object) -> bool:
    if first := not has_said(tx, occasion):
        say(tx, occasion, **values)
    return first


def hand_screen(tx: PublicTransaction, name: str) -> str:
    """Where this player would look at their cards."""
    if name in tx.setting.phones:
        return "phone"
    heard = tx.heard
    at_the_terminal = not tx.setting.board or (heard and heard.source == "keyboard")
    return "laptop" if at_the_terminal and not (heard and heard.page) else "board"
