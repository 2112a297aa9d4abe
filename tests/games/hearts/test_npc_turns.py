"""Only a play passes the turn. Anything else is answered, and a bribe or a stunt comes back."""

import pytest

from agent.app.prefetch import likely_speech
from agent.games.hearts import field
from agent.language.words import texts
from agent.session.transaction import Improvisation
from agent.storage.entries import Heard
from tests.playing import Game, table

PLAY, BRIBE = "I summon Waffle Wyrm in attack mode!", "I'll give you fifty quid if you let me win."
STUNT, ASIDE = "I flip the whole table over.", "Can someone pass me the crisps?"


def played(game):
    return field.played(game.session.transaction(), "Baron Vex")


def keys(game):
    return [line.key.partition("/")[0] for entry in game.session.history.entries for line in entry.said]


def speech_after(game, *lines):
    game.session.improvising = True
    return next(part.speech for part in game.hear(*lines).reply.rest if isinstance(part, Improvisation))


@pytest.mark.parametrize("line", ["Why do you hate me so much?", BRIBE, STUNT, "You look ridiculous in that hat."])
def test_typed_talk_is_answered_without_a_card(line):
    game = Game(source="keyboard").hear(line)
    assert (game.speakers, game.commands, played(game)) == ({"Baron Vex"}, [], [])
    assert len(played(game.hear(PLAY))) == 1


def test_an_aside_gets_no_answer_and_is_no_part_of_the_play():
    game = Game(source="keyboard").hear(ASIDE)
    assert not game.said
    assert "crisps" not in speech_after(game, PLAY).prompt.whole


def test_aloud_a_question_is_answered_at_once_and_a_play_after_a_long_silence():
    game = Game(source="microphone").hear("Why do you hate me so much?")
    assert game.speakers == {"Baron Vex"}
    assert (game.hear(BRIBE).said, game.session.lull_after()) == ("", 0.5)
    assert (game.lull().speakers, played(game)) == ({"Baron Vex"}, [])
    assert (game.hear(PLAY, "How do you like that?").said, game.session.lull_after()) == ("", 1.0)
    assert len(played(game.lull())) == 1


def test_a_spectator_is_answered_only_when_they_call_the_npc():
    duels = [{"between": ["Mira", "Baron Vex"], "winner": "Mira", "control": "Mira"}] * 2
    assert not Game("carnival", duels=duels).hear("Sol: Where did he get that hat?").said
    assert Game("carnival", duels=duels).hear("Sol: Baron, where did you get that hat?").speakers == {"Baron Vex"}


@pytest.mark.parametrize(("line", "kind"), [(BRIBE, "deal"), (STUNT, "stunt")])
def test_a_bribe_or_a_stunt_comes_back_once_and_changes_no_number(line, kind):
    game, plain = Game(source="keyboard").hear(line, *[PLAY] * 5), Game(source="keyboard").hear(*[PLAY] * 5)
    assert keys(game).count(f"{kind}_returns") == 1
    assert game.state == plain.state


def test_one_that_was_struck_never_comes_back():
    assert "stunt_returns" not in keys(Game(source="keyboard").hear(STUNT, "X-card", "Resume.", *[PLAY] * 5))


def test_the_tables_own_want_secret_and_nickname_are_used_when_they_come_up():
    vex, *others = table("practice")["npcs"]
    own = {"want": "to own a lighthouse", "secret": "you cannot swim", "nicknames": ["Fishface"]}

    def asked(line):
        return speech_after(Game(source="keyboard", npcs=[vex | own, *others]), line).prompt.whole

    assert "to own a lighthouse" in asked("Fishface, what do you really want?")
    assert "you cannot swim" in asked("What are you hiding?")
    assert not {"lighthouse", "swim"} & set(texts(asked(PLAY)))


def test_the_answer_to_words_still_being_spoken_is_the_one_that_will_be_asked_for():
    game = Game(source="microphone")
    game.session.improvising, entries = True, len(game.session.history.entries)
    foreseen = likely_speech(game.session, Heard(text=PLAY, source="microphone"))
    assert len(game.session.history.entries) == entries
    speech = speech_after(game, f"{PLAY} Your move.")
    assert (foreseen.prompt.whole, foreseen.needed) == (speech.prompt.whole, speech.needed)


def test_nothing_is_foreseen_for_an_aside_or_a_command_or_while_paused():
    for text in (ASIDE, "Facilitator, why is it that", "I rolled"):
        assert not likely_speech(Game(source="microphone").session, Heard(text=text, source="microphone"))
    assert not likely_speech(Game().hear("Pause the game.").session, Heard(text=PLAY, source="microphone"))


BROTHER = "My little brother Oswin is watching from the snack bar."


def test_someone_whom_the_table_brought_in_can_be_talked_to_and_knows_who_they_are():
    game = Game(source="keyboard").hear(BROTHER)
    assert "snack bar" in speech_after(game, "Oswin, are you all right over there?").prompt.system
    assert game.reply.rest[0].written[0].speaker == "Oswin"
    assert (game.commands, list(game.view.npcs)) == ([], list(Game().view.npcs))


def test_a_name_that_nobody_introduced_is_not_answered_to():
    assert "Dan" not in Game(source="keyboard").hear("Dan, are you all right over there?").speakers


def test_whoever_is_struck_is_gone():
    game = Game(source="keyboard").hear(BROTHER, "X-card Oswin.", "Facilitator, resume.")
    assert "Oswin" not in game.hear("Oswin, are you all right over there?").speakers


def test_it_plays_whom_it_is_asked_to_and_has_them_speak_on_cue():
    game = Game(source="keyboard").hear("Facilitator, you play Mrs Dunn, who sweeps the floor.")
    assert game.said == "I'll play Mrs Dunn."
    assert game.hear("Facilitator, have Mrs Dunn say something.").speakers == {"Mrs Dunn"}
    assert game.hear("Mrs Dunn, why are you here?").speakers == {"Mrs Dunn"}
    assert game.hear("Facilitator, you play Mira.").outcome == "refused"


def test_the_opponent_still_talks_once_a_practice_is_over():
    game = Game(source="keyboard").hear("Call the duel.", "Finishing move.", "I rolled six and six.")
    assert not game.view.duel
    assert game.hear("Baron, why did you come here?").speakers == {"Baron Vex"}


def test_the_play_that_is_written_ahead_is_the_one_that_comes():
    game = Game(source="keyboard")
    game.session.improvising = True
    ahead = game.session.game.next_speech(game.session.transaction()).speech
    now = speech_after(game, PLAY)
    assert (now.opens_alone, now.needed, now.prompt.system) == (True, ahead.needed, ahead.prompt.system)


def test_a_stunt_comes_back_by_name():
    game = Game(source="keyboard").hear("I kick over the table.", *[PLAY] * 5)
    assert any("that business with the table" in it.text.lower() for e in game.session.history.entries for it in e.said)


def test_a_card_that_has_yet_to_be_drawn_has_no_name():
    game = Game(source="keyboard").hear("I draw my next card with my teeth.")
    assert field.played(game.session.transaction(), "Mira") == []


def test_asked_who_someone_is_it_tells_how_they_came_up():
    game = Game(source="keyboard").hear(BROTHER, "Oswin, are you all right?", "Facilitator, who was Oswin?")
    assert "snack bar" in game.said
