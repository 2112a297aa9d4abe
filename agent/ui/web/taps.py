"""What comes of each thing that a page sends. Whatever touches the game waits its turn in the table's inbox."""

import time
from collections.abc import Callable
from functools import partial

from agent.refusals import Cause
from agent.session.caption_corrections import amend
from agent.session.redaction.own_words import Piece
from agent.session.transaction import Reply
from agent.storage.entries import Heard
from agent.storage.text import tidy
from agent.ui.inputs import Input, Tapped
from agent.ui.web.messages import Amend, Hold, Message, Pick, Press, Reissue, Say
from agent.ui.web.offers import PAUSE, RESUME, X_CARD
from agent.ui.web.site import Site
from agent.ui.web.visitor import Visitor
from rules.game import Refused

_DOUBLE_TAP = 2.0  # seconds in which a tap on Resume was meant for the Pause that stood there


def receive(site: Site, post: Callable[[Input], None], visitor: Visitor, message: Message) -> None:
    player = visitor.player
    if isinstance(message, Hold):
        opening = message.down and not site.controls.now.muted
        if not (player and site.audio.hold(player, down=opening) and opening) and message.down:
            visitor.tell(problem="The microphone is muted, or someone else is holding it.")
    elif isinstance(message, Reissue):
        if player is None and site.phones and message.player in site.players:
            site.reissue(message.player)
    else:
        post(Tapped(partial(_take, site, visitor, message)))


def _take(site: Site, visitor: Visitor, message: Press | Say | Amend | Pick) -> Heard | Reply | None:
    if visitor.dismissed:
        return None
    site.changed()
    try:
        if isinstance(message, Pick):
            return _pick(site, visitor.player, message)
        taken = _press(site, visitor.player, message) if isinstance(message, Press) else _words(site, visitor, message)
    except Refused as refusal:
        visitor.tell(problem=str(refusal))
        return None
    refused = isinstance(taken, Reply) and taken.entry.outcome == "refused"
    visitor.tell(problem=taken.entry.said[0].text if isinstance(taken, Reply) and refused else "")
    return taken


def _press(site: Site, player: str | None, press: Press) -> Heard | Reply:
    site.offers(player)
    if not (button := site.tickets[player].redeem(press.ticket)):
        raise Refused("The game had already moved on, so that did nothing.", Cause.STALE)
    says, intent = button.pressed(press.answers)
    if intent:
        return site.session.press(Heard(text=says, speaker=player, source="keyboard", page=True), intent)
    if button.label in (X_CARD, PAUSE):
        site.paused_at = time.monotonic()
    elif button.label == RESUME and time.monotonic() - site.paused_at < _DOUBLE_TAP:
        raise Refused("Paused. Press Resume again when you are ready.", Cause.STALE)
    return _typed(says, player)


def _pick(site: Site, player: str | None, pick: Pick) -> Reply:
    session, piece = site.session, Piece(pick.position, pick.ours)
    if session.history.listening != "paused" or not 0 <= pick.position < len(session.history.entries):
        raise Refused("The game had already moved on, so that did nothing.", Cause.STALE)
    if player and not pick.out:
        raise Refused("That is for the whole table to decide, on the board or aloud.", Cause.NOT_YOURS)
    return session.pause.taken.pick(piece, out=pick.out)


def _words(site: Site, visitor: Visitor, message: Say | Amend) -> Heard | Reply:
    if not (text := tidy(message.text)):
        raise Refused("There are no words there.", Cause.INCOMPLETE)
    heard = _typed(text, visitor.player)
    if isinstance(message, Say):
        return heard
    if message.speaker and message.speaker not in site.players:
        raise Refused("Nobody at the table has that name.", Cause.NO_SUCH_THING)
    return amend(site.session, message.position, heard.but(speaker=visitor.player or message.speaker or None))


def _typed(text: str, player: str | None) -> Heard:
    return Heard(text=text, speaker=player, source="keyboard", page=True, seat=player)
