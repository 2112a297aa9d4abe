"""The fiction: an NPC's turn, and what a partial success or a miss looks like. It sees the public view only."""

from dataclasses import replace

from agent.games.hearts import field, npc_prompt
from agent.games.hearts.breaches import DuelBreaches, Result
from agent.games.shared.npc_speech import Values, cached_prompt, improvise, led_to_detail
from agent.language.topics import has_words
from agent.llm import quotation
from agent.llm.guard import Guard
from agent.llm.prompt import Prompt
from agent.session.topic_filter import veiled
from agent.session.transaction import PublicTransaction
from agent.storage.entries import FACILITATOR
from prompts import load
from rules.hearts.moves import FINISHING_MOVES, Move
from rules.hearts.state import Duel, Roll, View

# A rolled move's partial success and failure are narrated under this name, as `play_partial` and `play_failure` are.
NARRATED_AS = {
    Move.TIME_TO_DUEL: "play",
    Move.EXODIA: "exodia",
    Move.EARTH_TO_JOEY: "cheer",
    Move.WORST: "worst",
    Move.ANOTHER_FAILURE: "taunt",
    Move.YOUR_PLAN: "plan",
} | dict.fromkeys(FINISHING_MOVES, "finisher")
# What each direction forbids the model to contradict. A finishing move wins however it is rolled.
_RESULTS: dict[str, Result] = {
    "leading": "ahead",
    **dict.fromkeys(("trailing", "reel", "shaken", "trapped"), "behind"),
    **{f"{move}_failure": "miss" for move in NARRATED_AS.values()},
    **{f"{move}_partial": "hit" for move in NARRATED_AS.values()},
    "finisher_failure": "hit",
    "victorious": "won",
    "defeated": "lost",
}


def prompts(tx: PublicTransaction, view: View, in_scene: str | None) -> list[Prompt]:
    """The beginnings worth caching for this Duel or scene. The likeliest speaker comes last, and so stays loaded."""
    npc = view.npc_duellist
    names = [FACILITATOR, *([npc.name] if npc else [])] if view.duel else [in_scene] if in_scene else []
    return [
        cached_prompt(npc_prompt.speaker(tx, view, view.duel, name, *_unanswered(tx, view, name))) for name in names
    ]


def _unanswered(tx: PublicTransaction, view: View, name: str) -> tuple[str, str]:
    """Whose play an NPC duellist has yet to answer, and its words. It reads them while the player is still talking."""
    if view.duel and name in view.duel.between and any(not moment.ours for moment in tx.story(1)):
        you = view.duel.opponent(name)
        return you, field.latest_play(tx, view, you)
    return "", ""


def npc_says(tx: PublicTransaction, view: View, duel: Duel, occasion: str) -> None:
    """A written line from the NPC duellist, if there is one."""
    if npc := _npc(view, duel):
        tx.narrate(occasion, npc, **_facing(tx, view, duel, npc))


def npc_reacts(tx: PublicTransaction, view: View, duel: Duel, occasion: str) -> None:
    if npc := _npc(view, duel):
        _improvise(tx, view, duel, npc, occasion, [occasion], _facing(tx, view, duel, npc))


def npc_plays(tx: PublicTransaction, view: View, duel: Duel, *, slips: bool, trapped: bool) -> None:
    """A remark on the player's play, then a card of the NPC's own."""
    npc = str(_npc(view, duel))
    values = _facing(tx, view, duel, npc)
    leading = slips or duel.control == npc
    fresh = tx.story(1) and not tx.story(1)[-1].ours
    named = fresh and field.cards_in(tx, view, values["you"], values["play"])
    remark = "trapped" if trapped else ("scorn" if leading else "awe") + ("" if named else "_vague")
    play = "slip" if slips else "attack" if leading else "defend"
    before = {"own": values["own"]}
    values |= {"own": field.draw(tx, view, npc), "play": values["play"] if fresh else ""}
    direction = "slip" if slips else "leading" if leading else "trailing"
    _improvise(tx, view, duel, npc, direction, [remark, play], values, first=before)


def npc_converses(tx: PublicTransaction, view: View, npc: str, you: str) -> None:
    character = view.npcs[npc]
    values = _side(tx, view, you) | {"me": npc, "deck": character.deck, "ace": field.ace(view, npc)}
    occasion = f"converse_{character.role}"
    _improvise(tx, view, None, npc, "converse", [occasion], values)


def commentate(tx: PublicTransaction, view: View, duel: Duel, commentator: str, about: str) -> None:
    rival = duel.opponent(about)
    values = _side(tx, view, about) | {"rival": rival, "own": field.in_play(tx, view, rival)}
    _improvise(tx, view, duel, commentator, "commentary", ["commentary"], values)


def narrate_result(tx: PublicTransaction, view: View, duel: Duel, roll: Roll) -> None:
    rival = roll.target or duel.control
    answers = roll.move is Move.TIME_TO_DUEL and rival in view.npcs
    values = _side(tx, view, roll.by) | {
        "rival": rival,
        "own": field.draw(tx, view, rival) if answers else field.in_play(tx, view, rival),
    }
    occasion = f"{NARRATED_AS[roll.move]}_{roll.tier}"
    _improvise(tx, view, duel, FACILITATOR, occasion, [occasion], values)


def _npc(view: View, duel: Duel) -> str | None:
    return next((name for name in duel.between if name in view.npcs), None)


def _side(tx: PublicTransaction, view: View, you: str) -> Values:
    return {
        "you": you,
        "play": field.latest_play(tx, view, you),
        "card": field.in_play(tx, view, you),
        "their_deck": view.pcs[you].deck,
        "their_ace": field.ace(view, you),
    }


def _facing(tx: PublicTransaction, view: View, duel: Duel, npc: str) -> Values:
    mine = {"me": npc, "deck": view.npcs[npc].deck, "ace": field.ace(view, npc), "own": field.in_play(tx, view, npc)}
    return _side(tx, view, duel.opponent(npc)) | mine


def _improvise(
    tx: PublicTransaction,
    view: View,
    duel: Duel | None,
    name: str,
    direction: str,
    occasions: list[str],
    values: Values,
    first: Values | None = None,
) -> None:
    """`first` holds the values that differ for the first sentence."""
    book, play = load(npc_prompt.BOOK), values["play"]
    values, first = (veiled(each or {}, tx.setting.script, view.setup.avoid) for each in (values, first))
    named = tuple(values.get(key, "") for key in ("card", "own", "ace"))
    speaker = replace(npc_prompt.speaker(tx, view, duel, name, values["you"], play), named=named)
    asked = book["directions"][direction] + (book["system"]["detail"] if speaker.detail else "")
    beats = [
        led_to_detail(speaker, tx.beat(f"openings.{occasion}", occasion, name, **(values if at else values | first)))
        for at, occasion in enumerate(occasions)
    ]
    own = [filled.get(key) for filled in (values, first) for key in ("own", "ace", "deck")]
    guard = Guard(
        name,
        unsaid=tuple(card for card in book["examples"]["cards"] if not has_words(play, [card])),
        heard=f"{play} {' '.join(values.values())}",
        narrating=bool(duel and name not in duel.between),
        breaches=DuelBreaches(
            _RESULTS.get(direction, ""),
            opposed=(values["card"], values.get("own", "")),
            cards=" ".join((*values.values(), *first.values(), *view.cast)),
            theirs=tuple(values[key] for key in ("card", "their_ace", "their_deck") if values[key] not in own),
        ),
    )
    unsteered = quotation.worded(book["system"]["plays"], values) if first else book["system"]["one"]
    improvise(tx, speaker, quotation.worded(asked, values | {"detail": speaker.detail}), beats, unsteered, guard)
