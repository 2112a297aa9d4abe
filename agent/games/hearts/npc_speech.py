"""The fiction: an NPC's turn, and what a partial success or a miss looks like. It sees the public view only."""

from agent.games.hearts import field, npc_prompt
from agent.language.topics import has_words, mentions
from agent.llm import details, quotation
from agent.llm.guard import Guard, Result
from agent.llm.prompt import Prompt
from agent.session.topic_filter import veiled
from agent.session.transaction import Beat, Improvisation, PublicTransaction
from agent.storage.entries import FACILITATOR
from prompts import load
from rules.hearts.moves import FINISHING_MOVES, Move
from rules.hearts.state import Duel, Roll, View

_PROMPTS = "hearts/storyteller"
_TOKENS_A_SENTENCE = 45
_TEMPERATURE = 0.7
_RESULT_OF = {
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
    **{f"{move}_failure": "miss" for move in _RESULT_OF.values()},
    **{f"{move}_partial": "hit" for move in _RESULT_OF.values()},
    "finisher_failure": "hit",
    "victorious": "won",
    "defeated": "lost",
}

Values = dict[str, str]


def prompts(tx: PublicTransaction, view: View, in_scene: str | None) -> list[Prompt]:
    """The beginnings worth caching for this Duel or scene. The likeliest speaker comes last, and so stays loaded."""
    npc = view.npc_duellist
    speakers = [FACILITATOR, *([npc.name] if npc else [])] if view.duel else [in_scene] if in_scene else []
    return [Prompt(npc_prompt.system(view, view.duel, name), _so_far(tx, view, name) or ".", 1) for name in speakers]


def _so_far(tx: PublicTransaction, view: View, speaker: str) -> str:
    """An NPC duellist also reads the play that it has yet to answer, while the player may still be talking."""
    if view.duel and speaker in view.duel.between and any(not moment.ours for moment in tx.story(1)):
        you = view.duel.opponent(speaker)
        if not mentions(play := field.latest_play(tx, view, you), view.setup.avoid):
            return npc_prompt.user(tx, view, speaker, you, play, "")
    return "\n".join(npc_prompt.conversation(tx, view, speaker))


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
    occasion = f"{_RESULT_OF[roll.move]}_{roll.tier}"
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
    speaker: str,
    direction: str,
    occasions: list[str],
    values: Values,
    first: Values | None = None,
) -> None:
    book, play = load(_PROMPTS), values["play"]
    values, first = (veiled(each or {}, tx.setting.script, view.setup.avoid) for each in (values, first))
    words = "" if mentions(play, view.setup.avoid) else play
    # The opening names the card, so the model is pointed at something else.
    named = (*view.cast, *(values.get(key, "") for key in ("card", "own", "ace")))
    detail = details.detail(words, named) if speaker != FACILITATOR else ""
    asked = book["directions"][direction] + (book["system"]["detail"] if detail else "")
    system = npc_prompt.system(view, duel, speaker)
    user = npc_prompt.user(
        tx, view, speaker, values["you"], words, quotation.worded(asked, values | {"detail": detail})
    )
    beats = []
    for at, occasion in enumerate(occasions):
        filling = values | first if at == 0 else values
        beat = tx.beat(f"openings.{occasion}", occasion, speaker, **filling)
        beats.append(Beat(beat.opening.but(text=details.led_up_to(beat.opening.text, detail, words)), beat.written))
    own = [filled.get(key) for filled in (values, first) for key in ("own", "ace", "deck")]
    guard = Guard(
        speaker,
        players=tuple(view.pcs),
        avoid=view.setup.avoid,
        unsaid=tuple(card for card in book["examples"]["cards"] if not has_words(play, [card])),
        recent=tuple(moment.text for moment in tx.story(40)),
        heard=f"{play} {' '.join(values.values())}",
        may_boast=not duel or speaker in duel.between,
        result=_RESULTS.get(direction, ""),
        opposed=(values["card"], values.get("own", "")),
        cards=" ".join((system, user, *values.values(), *first.values(), *view.cast)),
        theirs=tuple(values[key] for key in ("card", "their_ace", "their_deck") if values[key] not in own),
        detail=detail,
        cues=frozenset(details.telling(words) - details.telling(" ".join(view.cast)) if detail else ()),
    )
    unsteered = quotation.worded(book["system"]["plays"], values) if first else book["system"]["one"]
    seed = tx.wording.randrange(2**31)
    prompt = Prompt(system, user, _TOKENS_A_SENTENCE, _TEMPERATURE, seed)
    tx.reply.append(Improvisation(prompt, guard, tuple(beats), unsteered))
