"""Answers to questions about the draft, while the game is still being set up."""

from agent.dialogue.intent import Intent
from agent.games.hearts import wording
from agent.games.hearts.setup import interview
from agent.games.hearts.setup.corrections import seat_of
from agent.games.hearts.setup.draft import DraftCharacter, DraftWorld
from agent.session.transaction import PublicTransaction


def answer(tx: PublicTransaction, intent: Intent) -> None:
    now, field = interview.progress(tx), str(intent.slots.get("field", "stats"))
    if field in DraftWorld.model_fields:
        wording.say_detail(tx, getattr(now.draft.world, field))
        return
    character = now.draft.characters[seat_of(tx, now, intent.slots.get("who"))]
    if field == "stats":
        _read_sheet(tx, character)
    else:
        wording.say_detail(tx, getattr(character, field))


def _read_sheet(tx: PublicTransaction, character: DraftCharacter) -> None:
    if character.stats and character.special and character.finisher:
        moves = {"special": character.special, "finisher": character.finisher}
        tx.say("sheet_numbers", name=character.name, stats=wording.stats(character.stats), **moves)
    else:
        tx.say("sheet_unfinished")
