"""Answers to questions about the draft, while the game is still being set up."""

from agent.facilitating.hearts import wording
from agent.facilitating.hearts.setup import interview
from agent.facilitating.hearts.setup.corrections import seat_of
from agent.facilitating.hearts.setup.draft import DraftCharacter, DraftWorld
from agent.facilitating.stage import Stage
from agent.understanding.reading import Intent


def answer(stage: Stage, intent: Intent) -> None:
    now, field = interview.progress(stage), str(intent.slots.get("field", "stats"))
    if field in DraftWorld.model_fields:
        wording.say_detail(stage, getattr(now.draft.world, field))
        return
    character = now.draft.characters[seat_of(stage, now, intent.slots.get("who"))]
    if field == "stats":
        _read_sheet(stage, character)
    else:
        wording.say_detail(stage, getattr(character, field))


def _read_sheet(stage: Stage, character: DraftCharacter) -> None:
    if character.stats and character.special and character.finisher:
        moves = {"special": character.special, "finisher": character.finisher}
        stage.say("sheet_numbers", name=character.name, stats=wording.stats(character.stats), **moves)
    else:
        stage.say("sheet_unfinished")
