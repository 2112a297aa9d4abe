"""Everywhere that words could still be found."""

from agent.session.offered_buttons import offered
from agent.session.session import Session
from agent.session.speech_hints import hint
from agent.session.transaction import Improvisation
from agent.storage.entries import Heard
from agent.storage.journal import Journal
from agent.ui.web.captions import Captions
from tests.ui.keepsake.shelf import everything

RESUME = "Facilitator, resume."


def on_disk(game):
    files = (file for file in game.session.journal.path.parent.rglob("*") if file.is_file())
    return b" ".join(file.read_bytes() for file in files).decode("latin-1").lower()


def on_screens(game):
    session = game.session
    pages = [
        (session.game.display(session.transaction(), player), offered(session, player))
        for player in (None, *session.game.players(session.state))
    ]
    captions = Captions().latest(session.history, session.pause.taken.strike)
    return str(
        [pages, captions, game.state, game.said, session.game.status(session.transaction()), hint(session)]
    ).lower()


def in_prompts(game, *lines):
    """The standing prompts, and those that these lines bring."""
    session = game.session
    session.improvising, found = True, session.game.prompts(session.transaction())
    for line in lines:
        found += [part.speech.prompt for part in game.hear(line).reply.rest if isinstance(part, Improvisation)]
    session.improvising = False
    return str([found, session.history.story]).lower()


def exported(game):
    return everything(game).lower() if game.state["phase"] != "setup" else ""


def restarted(game):
    session = game.session
    session.journal.close()
    game.session = Session(session.game, Journal(session.journal.path))
    game.session.adjust(aloud=session.setting.aloud)
    game.reply = game.session.resume()
    return game


def typed_by(game, seat, text):
    game.reply = game.session.hear(Heard(text=text, speaker=seat, source="keyboard", page=True, seat=seat))
    return game
