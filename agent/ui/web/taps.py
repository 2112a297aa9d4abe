"""What comes of each thing that a game's page sends. Whatever touches the game waits its turn in the table's inbox."""

import time
from collections.abc import Callable
from functools import partial

from agent.dialogue.intent import Intent
from agent.games.api import is_setting_up
from agent.games.shared.draft_fields import among
from agent.refusals import Cause, FieldFaults, PrivateRefusal
from agent.session.caption_corrections import amend
from agent.session.redaction.own_words import Piece
from agent.session.transaction import Reply
from agent.storage.entries import Heard
from agent.storage.text import tidy
from agent.ui.inputs import Input, Tapped
from agent.ui.web import messages as m
from agent.ui.web.game_pages import GamePages
from agent.ui.web.keys import SHORTEST_KEY
from agent.ui.web.offers import PAUSE, RESUME, UNDO, X_CARD
from agent.ui.web.visitor import BOARD, GUEST, TV, Visitor
from rules.game import Refused

_DOUBLE_TAP = 2.0  # seconds in which a tap on Resume was meant for the Pause that stood there
_SECOND_TAP = 10.0  # seconds
_MOVED_ON = "The game had already moved on, so that did nothing."


def receive(pages: GamePages, post: Callable[[Input], None], visitor: Visitor, message: m.Message) -> None:
    site, player, on_board = pages.site, visitor.player, visitor.viewer == BOARD
    match message:
        case m.Hold(down=down):
            opening = down and not site.controls.now.muted
            if not (player and site.audio.hold(player, down=opening) and opening) and down:
                visitor.answer("The microphone is muted, or someone else is holding it.")
            return
        case m.Open():
            visitor.panel = message.panel
        case m.Sit() if on_board:
            pages.board_seat.pick(message.player or None, looking=message.looking)
        case m.Free() if on_board or message.player == player:
            pages.seats.free(message.player)
            pages.note_screens()
        case m.Admit() if on_board and (guest := pages.asking.get(message.player)):
            if message.agreed:
                pages.give_seat(message.player, guest)
            else:
                guest.wants = None
                guest.answer(f"The table didn't give this phone {message.player}'s seat.")
        case m.Press() | m.Say() | m.Amend() | m.Pick() | m.Join() | m.Leave():
            post(Tapped(partial(_take, pages, visitor, message)))
            return
    site.changed()


def _take(pages: GamePages, visitor: Visitor, message: m.Message) -> Heard | Reply | None:
    if visitor.dismissed or pages.site.game is not pages:
        return None
    form = message.form if isinstance(message, m.FromForm) else ""
    try:
        taken = _carry_out(pages, visitor, message)
    except Refused as refusal:
        reason = refusal.reason.shown if isinstance(refusal, PrivateRefusal) and visitor.player else ""
        faults = refusal.faults if isinstance(refusal, FieldFaults) else None
        visitor.answer(reason or str(refusal) or "That can't be done now.", form=form, faults=faults)
        return None
    finally:
        pages.site.changed()
    refused = isinstance(taken, Reply) and taken.entry.outcome == "refused"
    visitor.answer(taken.entry.said[0].text if isinstance(taken, Reply) and refused else "", form=form)
    return taken


def _carry_out(pages: GamePages, visitor: Visitor, message: m.Message) -> Heard | Reply | None:
    viewer = visitor.viewer
    match message:
        case m.Join() if viewer == GUEST:
            return _join(pages, visitor, tidy(message.name))
        case m.Press() if viewer != GUEST:
            return _press(pages, visitor, message)
        case m.Leave() if viewer == BOARD:
            return _typed("Facilitator, quit.", None)
        case m.Pick() if viewer not in (GUEST, TV):
            return _pick(pages, visitor.player, message)
        case m.Say() | m.Amend() if viewer not in (GUEST, TV):
            return _words(pages, visitor, message)
    raise Refused("That can't be done from this page.", Cause.NOT_YOURS)


def _join(pages: GamePages, visitor: Visitor, name: str) -> Reply | None:
    session, reply = pages.session, None
    if not name or len(visitor.hello.key) < SHORTEST_KEY:
        raise FieldFaults({"name": "Give your name."})
    if (player := among(name, pages.people)) and player not in pages.phoneless:
        advice = "If that is you, free the seat under Phones on the board. If not, add an initial or a nickname."
        raise FieldFaults({"name": f"{player} already has a phone. {advice}"})
    if player and session.game.holds_secret(session.state, player):  # The code is on show to everyone.
        if pages.asking.get(player, visitor) is not visitor:
            raise FieldFaults({"name": f"Another phone has asked for {player}'s seat. Refuse it on the board first."})
        visitor.wants = player
        return None
    if not player:
        before = pages.people
        try:
            if not (intent := session.game.seating(session.transaction(), name)):
                raise Refused("Nobody new can join this game now.", Cause.NOT_NOW)
            reply = _attempt(pages, f"{name} joins.", intent, None)
        except Refused as refusal:
            raise FieldFaults({"name": str(refusal)}) from None
        player = next((each for each in pages.people if each not in before), name)
    pages.give_seat(player, visitor)
    return reply


def _press(pages: GamePages, visitor: Visitor, press: m.Press) -> Heard | Reply:
    pages.offers(visitor.viewer)
    if not (offer := pages.tickets[visitor.viewer].redeem(press.ticket)):
        pages.panel(visitor)
        offer = visitor.tickets.redeem(press.ticket)
    if not offer:
        raise Refused(_MOVED_ON, Cause.STALE)
    says, intent = offer.button.pressed(press.answers)
    if intent:
        shown, was_setting_up = pages.acting_for(visitor.viewer), is_setting_up(pages.session.state)
        reply = _attempt(pages, says, intent, offer.player)
        if visitor.viewer == BOARD and not intent.informs:
            pages.board_seat.move_on(None if was_setting_up else shown, pages.awaited)
        visitor.tell(informed=intent.informs)
        return reply
    if offer.button.label in (X_CARD, PAUSE):
        pages.paused_at = time.monotonic()
    elif offer.button.label == RESUME and time.monotonic() - pages.paused_at < _DOUBLE_TAP:
        raise Refused("Paused. Press Resume again when you are ready.", Cause.STALE)
    if offer.button.label == UNDO:
        _check_undo(pages, visitor)
    if visitor.viewer == BOARD:
        pages.board_seat.looking = False
    return _typed(says, offer.player)


def _check_undo(pages: GamePages, visitor: Visitor) -> None:
    """It may have been meant for something of their own, so another player's move takes a second tap."""
    session = pages.session
    position, (warned, when) = session.history.last_accepted(), visitor.undoing
    heard = None if position is None else session.history.entries[position].heard
    owner = session.game.seats(session.transaction()).get(heard.speaker or "") if heard else None
    if session.history.is_half_said and session.history.question:
        owner = session.game.seats(session.transaction()).get(session.history.question.to or "")
    others = owner not in (None, visitor.player) if visitor.player else owner in session.setting.phones
    if others and (warned != position or time.monotonic() - when > _SECOND_TAP):
        visitor.undoing = position, time.monotonic()
        raise Refused(f"The last move was {owner}'s. To take it back, tap Undo again.", Cause.NOT_YOURS)


def _attempt(pages: GamePages, says: str, intent: Intent, player: str | None) -> Reply:
    """A slip of the finger is nobody else's business, so its refusal is raised, and is neither kept nor spoken."""
    session, heard = pages.session, _typed(says, player)
    if session.history.listening != "on":
        raise Refused("Play is paused. Try again after Resume.", Cause.NOT_NOW)
    if refusal := session.wordless(heard).trial(intent, answering=True).refusal:
        raise refusal
    return session.press(heard, intent)


def _pick(pages: GamePages, player: str | None, pick: m.Pick) -> Reply:
    session, piece = pages.session, Piece(pick.position, pick.ours)
    if session.history.listening != "paused" or not 0 <= pick.position < len(session.history.entries):
        raise Refused(_MOVED_ON, Cause.STALE)
    if player and not pick.out:
        raise Refused("That is for the whole table to decide, on the board or aloud.", Cause.NOT_YOURS)
    return session.pause.taken.pick(piece, out=pick.out)


def _words(pages: GamePages, visitor: Visitor, message: m.Say | m.Amend) -> Heard | Reply:
    if not (text := tidy(message.text)):
        raise Refused("There are no words there.", Cause.INCOMPLETE)
    heard = _typed(text, visitor.player)
    if message.speaker and message.speaker not in ([visitor.player] if visitor.player else pages.people):
        raise Refused("That can't be put in their name.", Cause.NO_SUCH_THING)
    if isinstance(message, m.Amend):
        return amend(pages.session, message.position, heard.but(speaker=message.speaker or None))
    heard = pages.session.attributed(heard)
    return heard.but(speaker=heard.speaker or message.speaker or None)


def _typed(text: str, player: str | None) -> Heard:
    return Heard(text=text, speaker=player, source="keyboard", page=True, seat=player)
