"""The paper kit for Decade: the deck, character sheets and a crib, as one PDF. Pages borrow its `artwork`."""
