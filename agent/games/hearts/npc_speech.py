"""The fiction: an NPC's turn, and what a partial success or a miss looks like. It sees the public view only."""

from agent.games.hearts import deeds, field, npc_prompt
from agent.games.hearts.breaches import DuelBreaches, Result
from agent.games.shared.motives import written_reply
from agent.games.shared.npc_speech import Values, cached_prompt, improvise
from agent.language import details
from agent.language.speech_acts import Act, act_of
from agent.language.topics import has_words
from agent.llm import quotation
from agent.llm.guard import Guard
from agent.llm.prompt import Prompt
from agent.session.topic_filter import veiled
from agent.session.transaction import Improvisation, PublicTransaction
from agent.storage.entries import FACILITATOR, Line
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
    **dict.fromkeys(("trailing", "reel", "shaken", "trapped", "caught"), "behind"),
    **{f"{move}_failure": "miss" for move in NARRATED_AS.values()},
    **{f"{move}_partial": "hit" for move in NARRATED_AS.values()},
    "finisher_failure": "hit",
    "victorious": "won",
    "defeated": "lost",
}


def prompts(tx: PublicTransaction, view: View, in_scene: str | None) -> list[Prompt]:
    """The beginnings worth caching for this Duel or scene. The likeliest speaker comes last, and so stays loaded."""
    duel = view.duel
    if not duel:
        return [cached_prompt(tx, npc_prompt.speaker(tx, view, None, in_scene))] if in_scene else []
    found = [cached_prompt(tx, npc_prompt.speaker(tx, view, duel, FACILITATOR))]
    if npc := _npc(view, duel):
        values = veiled({"own": field.next_card(tx, view, npc)}, tx.setting.script, view.setup.avoid)
        cue = _cue(_standing(duel, npc), values)
        found.append(cached_prompt(tx, npc_prompt.speaker(tx, view, duel, npc, duel.opponent(npc)), cue))
    return found


def next_play(tx: PublicTransaction, view: View) -> Improvisation | None:
    """The NPC duellist's, as if the turn were passed to it now."""
    duel = view.duel
    if not (duel and (npc := _npc(view, duel))) or tx.setting.profile.capable:
        return None
    values = _facing(tx, view, duel, npc) | {"own": field.next_card(tx, view, npc), "play": _wording("passed")}
    _improvise(tx, view, duel, npc, _standing(duel, npc), [Line(speaker=npc, text="")], values, names_own=True)
    return next(part for part in tx.reply if isinstance(part, Improvisation))


def npc_says(tx: PublicTransaction, view: View, duel: Duel, occasion: str) -> None:
    """A written line from the NPC duellist, if there is one."""
    if npc := _npc(view, duel):
        tx.narrate(occasion, npc, **_facing(tx, view, duel, npc))


def npc_reacts(tx: PublicTransaction, view: View, duel: Duel, occasion: str) -> None:
    if npc := _npc(view, duel):
        values = _facing(tx, view, duel, npc)
        _improvise(tx, view, duel, npc, occasion, [tx.fiction(occasion, npc, **values)], values)


def npc_plays(tx: PublicTransaction, view: View, duel: Duel, *, slips: bool, trapped: bool) -> None:
    """A card of the NPC's own, and what it makes of the player's play."""
    npc = str(_npc(view, duel))
    values = _facing(tx, view, duel, npc)
    leading = slips or duel.control == npc
    fresh = tx.story(1) and not tx.story(1)[-1].ours
    named = fresh and field.cards_in(tx, view, values["you"], values["play"])
    remark = "trapped" if trapped else ("scorn" if leading else "awe") + ("" if named else "_vague")
    written = [tx.fiction(remark, npc, **values)] if fresh or trapped else []
    values |= {"own": field.draw(tx, view, npc), "play": values["play"] if fresh else ""}
    written.append(tx.fiction("slip" if slips else "attack" if leading else "defend", npc, **values))
    direction = "slip" if slips else "caught" if trapped else _standing(duel, npc)
    _improvise(tx, view, duel, npc, direction, written, values, names_own=True)
    if not slips:  # That has a question after it.
        bring_back_deed(tx, view, duel)


def npc_converses(tx: PublicTransaction, view: View, npc: str, you: str, words: str | None = None) -> None:
    """An answer that plays no card, in a Duel or out of one. By default it is to their latest words."""
    duel = view.duel if view.duel and npc in view.duel.between else None
    values = (_facing(tx, view, duel, npc) if duel else {}) | _side(tx, view, you)
    values["play"] = values["play"] if words is None else words
    act, motives = act_of(values["play"], duelling=False), npc_prompt.motives(tx, view, npc)
    table = "duel_replies" if duel else "replies"
    written = written_reply(tx, table, act, npc, motives, {"you": you})
    _improvise(tx, view, duel, npc, _direction(act) if duel else "", [written], values, more=motives.cue(act))


def commentate(tx: PublicTransaction, view: View, duel: Duel, commentator: str, about: str) -> None:
    rival = duel.opponent(about)
    values = _side(tx, view, about) | {"rival": rival, "own": field.in_play(tx, view, rival), "play": ""}
    _improvise(tx, view, duel, commentator, "commentary", [tx.fiction("commentary", commentator, **values)], values)


def narrate_result(tx: PublicTransaction, view: View, duel: Duel, roll: Roll) -> None:
    rival = roll.target or duel.control
    answers = roll.move is Move.TIME_TO_DUEL and rival in view.npcs
    values = _side(tx, view, roll.by) | {
        "rival": rival,
        "own": field.draw(tx, view, rival) if answers else field.in_play(tx, view, rival),
    }
    occasion = f"{NARRATED_AS[roll.move]}_{roll.tier}"
    written = tx.fiction(occasion, FACILITATOR, **values)
    _improvise(tx, view, duel, FACILITATOR, occasion, [written], values, names_own="{own}" in _wording(occasion))
    if view.duel:
        bring_back_deed(tx, view, duel)


def bring_back_deed(tx: PublicTransaction, view: View, duel: Duel) -> None:
    """A bribe or a stunt catches up with whoever tried it: a little later, or else as the Duel ends."""
    if not (deed := deeds.due(tx, view, soon=not view.duel)):
        return
    values = _side(tx, view, deed.by) | {"play": deed.words}
    thing = "" if deed.kind == "deal" else details.topic(deed.words)
    occasion = "stunt_returns_named" if thing else f"{deed.kind}_returns"
    written = tx.fiction(occasion, FACILITATOR, you=deed.by, thing=thing)
    if tx.setting.profile.capable:
        _improvise(tx, view, duel, FACILITATOR, "comes_back", [written], values)
    else:
        tx.reply.append(written)


def _standing(duel: Duel, npc: str) -> str:
    return "leading" if duel.control == npc else "trailing"


def _direction(act: Act) -> str:
    return act if act in ("deal", "stunt") else "talk"


def _cue(direction: str, values: Values) -> str:
    return quotation.worded(_wording(direction), values) if direction else ""


def _wording(direction: str) -> str:
    return str(load(npc_prompt.BOOK)["directions"][direction])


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
    written: list[Line],
    values: Values,
    *,
    names_own: bool = False,
    more: str = "",
) -> None:
    """`names_own`: it must name the card that the direction is about. `more` follows the direction."""
    play, values = values["play"], veiled(values, tx.setting.script, view.setup.avoid)
    own = [values.get(key) for key in ("own", "ace", "deck")]
    examples = () if tx.setting.profile.fitted else load(npc_prompt.BOOK)["examples"]["shown"]["cards"]
    narrating = bool(duel and name not in duel.between)
    guard = Guard(
        name,
        unsaid=tuple(card for card in examples if not has_words(play, [card])),
        heard=f"{play} {' '.join(values.values())}",
        narrating=narrating,
        breaches=DuelBreaches(
            _RESULTS.get(direction, ""),
            opposed=(values["card"], values.get("own", "")),
            cards=" ".join((*values.values(), *view.cast)) if duel and not tx.setting.profile.capable else "",
            theirs=tuple(values[key] for key in ("card", "their_ace", "their_deck") if values[key] not in own),
            talking=direction in ("talk", "deal", "stunt"),
        ),
    )
    speaker = npc_prompt.speaker(tx, view, duel, name, values["you"], play)
    cue, needed = f"{_cue(direction, values)} {more}".strip(), values["own"] if names_own else ""
    improvise(tx, speaker, cue, written, guard, needed, opens_alone=direction in ("leading", "trailing", "slip"))
