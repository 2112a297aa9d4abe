"""The whole of the ears, with the real detector and Whisper, fed simulated sound in step with their work."""

import re

import numpy as np
import pytest

from agent.audio.stt.detector import RATE
from agent.audio.stt.echo import CANNOT_COPE
from benchmarks.feeding import Feed, Path, from_a_seat, track

pytestmark = pytest.mark.real

BAIT = 'Anyone can say "pause the game" to stop. Then say "Facilitator, resume". To give in, say "I yield".'
STORY = "The sharks circle in the dark water, and nobody dares to move."


def listen(feed):
    feed.recogniser.hint = "Facilitator. I yield. I claim Envy."
    feed.recogniser.is_interruption = lambda text: bool(re.search("stop|facilitator|pause the game", text.lower()))
    return [re.sub(r"[^a-z ]", "", utterance.text.lower()) for utterance in feed.run().heard]


def test_it_is_cut_off_and_answered_early_but_never_decodes_its_own_bait(transcriber, spoken):
    bait, story, question = spoken(BAIT), spoken(STORY), spoken("Is that right?")[: -RATE // 4]
    later = len(bait) / RATE + 2
    lines = [(0.5, BAIT, bait), (later + 2, STORY, story), (later + 8, "Is that right?", question)]
    room = track(
        later + 12,
        (later + 2.5, from_a_seat(spoken("Pause the game."), 0)),
        (later + 8 + len(question) / RATE - 0.35, from_a_seat(spoken("Yes."), 1)),
    )
    feed = Feed(transcriber, room, lines, Path(decibels=3))
    assert listen(feed) == ["pause the game", "yes"]
    assert (len(feed.interruptions), feed.trouble) == (1, [])
    assert feed.decodes[0][0] > later + 2.5


def test_with_a_speaker_that_distorts_it_listens_only_between_lines_and_says_so(transcriber, spoken):
    bait = np.tile(spoken(BAIT), 3)
    end = 0.5 + len(bait) / RATE
    room = track(end + 4, (end + 0.5, from_a_seat(spoken("I yield."), 0)))
    feed = Feed(transcriber, room, [(0.5, BAIT, bait)], Path(drive=20))
    assert listen(feed) == ["i yield"]
    assert (feed.interruptions, feed.trouble, any(feed.listened_while_speaking)) == ([], [CANNOT_COPE], False)


def test_a_short_command_that_is_in_the_hint_is_heard_from_every_seat(transcriber, spoken):
    room = track(19, *((1 + 3 * seat, from_a_seat(spoken("I yield."), seat)) for seat in range(6)))
    assert listen(Feed(transcriber, room)) == ["i yield"] * 6


def test_a_five_second_block_is_waited_out(transcriber, spoken):
    feed = Feed(transcriber, track(15, (0.5, spoken("I claim")), (6.7, spoken("Envy."))))
    feed.recogniser.patience_for = lambda _samples: 6
    assert listen(feed) == ["i claim envy"]
    assert len(feed.heard[0].samples) < 3 * RATE
