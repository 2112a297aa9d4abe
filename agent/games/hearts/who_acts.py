"""Who is acting: a name in the line or beside it, else the only one whom the rules allow, else the voice."""

from collections.abc import Callable, Collection

from agent.dialogue.intent import Intent
from agent.games.hearts.vocabulary import vocabulary_of
from agent.language.names import is_subject
from agent.session.transaction import PublicTransaction, Unclear
from rules.game import listed
from rules.hearts.commands import MOVE_OF_KIND
from rules.hearts.legal import forms
from rules.hearts.moves import SIDELINE_MOVES
from rules.hearts.state import View

_ASKED_ABOUT = 2  # entries


def candidates(tx: PublicTransaction, view: View, by: str | None = None) -> list[str]:
    name = by or (tx.heard and tx.heard.speaker) or ""
    if name in view.pcs:
        return [name]
    return view.played_by(name) or [sheet.name for sheet in view.present]


def subject(view: View, among: Collection[str], line: str) -> str | None:
    """The only one of them whom the line has doing something: "Wilma yells from the corridor"."""
    ways = vocabulary_of(view.setup)["pc"].items()
    named = {name for way, name in ways if name in among and is_subject(way, line)}
    return named.pop() if len(named) == 1 else None


def request(tx: PublicTransaction, intent: Intent) -> str:
    """What was just narrated, after the line that we asked about if it is the answer to that."""
    asked = tx.pending and tx.pending.means == intent.means
    lately = (each for each in tx.story(_ASKED_ABOUT) if not each.ours) if asked else ()
    earlier = [each.text for each in lately if tx.position - _ASKED_ABOUT <= each.position < tx.position]
    return " ".join((*earlier[-1:], tx.narration)).strip()


def actor(
    tx: PublicTransaction, view: View, intent: Intent, kind: str, able: Callable[[str], bool] = lambda _: True
) -> str:
    pool = candidates(tx, view, intent.by)
    pool = [name for name in pool if able(name)] or pool
    anyone = [form.by for form in forms(view) if form.kind == kind and form.by]
    allowed = [name for name in anyone if name in pool]
    if tx.heard and tx.heard.recognised and not intent.by:
        only = list(filter(able, anyone))
        allowed = only if len(only) == 1 else allowed
    if len(allowed) > 1 and (named := subject(view, allowed, request(tx, intent))):
        return named
    if len(allowed) > 1:
        raise Unclear(tx.line("ask_who", names=listed(allowed, "or")).text, "by", "pc")
    if allowed or not view.duel:
        return (allowed or pool)[0]
    # Nobody may: choose the one whose refusal will make the most sense.
    duel, watching = view.duel, MOVE_OF_KIND.get(kind) in SIDELINE_MOVES
    return min(
        pool, key=lambda name: ((name in duel.between) == watching, (name == duel.control) == (kind == "trap_card"))
    )


def focus(tx: PublicTransaction, view: View, who: str | None, by: str | None) -> list[str]:
    """Whom a question with "I" or "my" in it is about."""
    if who:
        return [who]
    pool, duel = candidates(tx, view, by), view.duel
    if duel and duel.awaited and duel.awaited.by in pool:
        return [duel.awaited.by]
    return sorted(pool, key=lambda name: (not duel or name not in duel.between, not duel or name != duel.control))
