"""Piper speaks, and the real detector and Whisper listen."""

import json
import re
import wave

import av
import numpy as np
import pytest
import soxr
from rapidfuzz.distance import Levenshtein

from agent.app.options import Options
from agent.app.replay import _source, replay_file
from agent.app.replayed_sound import ReplayedSound
from agent.audio.stt.detector import RATE
from agent.audio.stt.turns import LAPTOP
from agent.importers.recording import listen_to_recording
from agent.importers.sound_file import Track, blocks_of
from benchmarks.feeding import track
from benchmarks.speech import spoken as in_voice
from tests.command import PRACTICE

HINT = "Mira, Baron Vex. Facilitator, time to duel. Trap card. I rolled two and five. I spend one Drive. Yes. No."


def words(text):
    return re.findall(r"[a-z0-9']+", text.lower())


def record(path, *clips, gap=1.5):
    """A 44.1 kHz stereo file, as a phone would make."""
    samples = np.concatenate([np.pad(clip, (0, round(gap * RATE))) for clip in clips]).astype(np.float32)
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, 44100, 0, "NONE", ""))
        file.writeframes((soxr.resample(samples, RATE, 44100).repeat(2) * 30000).astype("<i2").tobytes())
    return path


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), (b"Mira: hello", "Invalid data")])
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, content, cause):
    path = tmp_path / "evening.mp3"
    if content:
        path.write_bytes(content)
    with pytest.raises(ValueError, match=rf"evening\.mp3: it can't be read as audio \(({cause}|Invalid argument)"):
        list(listen_to_recording({LAPTOP: Track(path)}, None, str))


def test_a_file_without_sound_is_refused(tmp_path):
    path = tmp_path / "captions.srt"
    path.write_text("1\n00:00:01,000 --> 00:00:02,000\nHello\n")
    with pytest.raises(ValueError, match=r"captions\.srt: it has no sound"):
        list(listen_to_recording({LAPTOP: Track(path)}, None, str))


def encoded(path, codec, rate=48000, **options):
    """Two seconds of a tone."""
    tone = (8000 * np.sin(2 * np.pi * 440 * np.arange(2 * rate) / rate)).astype(np.int16)
    frame = av.AudioFrame.from_ndarray(tone[None], format="s16", layout="mono")
    frame.sample_rate = rate
    with av.open(str(path), "w", options=options) as file:
        stream = file.add_stream(codec, rate=rate, layout="mono")
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return path


@pytest.mark.parametrize(
    ("name", "codec"),
    [("a.mp3", "mp3"), ("a.m4a", "aac"), ("a.flac", "flac"), ("a.ogg", "libopus"), ("a.webm", "libopus")],
)
def test_the_usual_formats_are_read_with_progress_whatever_they_are_called(tmp_path, name, codec):
    # A live WebM, like a browser's, doesn't say how long it is.
    path, progress = encoded(tmp_path / name, codec, live="1").rename(tmp_path / "evening"), []
    assert isinstance(_source(path), ReplayedSound)
    assert sum(map(len, blocks_of(Track(path), progress.append))) == pytest.approx(2 * RATE, rel=0.05)
    assert len(progress) > 10
    assert progress == sorted(progress)


def test_a_damaged_stretch_and_a_change_of_rate_lose_little(tmp_path):
    first, second = (encoded(tmp_path / f"{rate}.aac", "aac", rate).read_bytes() for rate in (48000, 22050))
    (tmp_path / "joined.aac").write_bytes(first[:3000] + b"\x55" * 300 + first[3300:] + second)
    assert sum(map(len, blocks_of(Track(tmp_path / "joined.aac"), lambda _: None))) == pytest.approx(4 * RATE, rel=0.1)


def test_a_damaged_stretch_keeps_its_length_so_that_tracks_stay_in_step(tmp_path):
    whole = (path := encoded(tmp_path / "a.m4a", "aac")).read_bytes()
    length = sum(map(len, blocks_of(Track(path))))
    path.write_bytes(whole[:3000] + b"\x55" * 4000 + whole[7000:])
    assert sum(map(len, blocks_of(Track(path)))) == pytest.approx(length, rel=0.01)


@pytest.mark.real
def test_a_replay_shows_how_far_it_has_listened(tmp_path, spoken, capsys):
    path = record(tmp_path / "duel.wav", spoken("Facilitator, time to duel with Skill."))
    replay_file(path, PRACTICE, None, 1, Options(typed=True, json=True, llm="off", offers=False))
    out, err = capsys.readouterr()
    assert '"outcome": "applied"' in out
    assert err.splitlines()[-1] == "Listening [####################] 100%"


@pytest.mark.real
@pytest.mark.parametrize("line", ["Facilitator, time to duel with Skill.", "I spend one Drive.", "Yes.", "No."])
def test_what_piper_says_whisper_writes_even_if_it_is_in_the_hint(transcriber, spoken, line):
    assert words(transcriber.transcribe(spoken(line), HINT)) == words(line)


@pytest.mark.real
def test_a_recording_is_read_lazily_into_timed_utterances(tmp_path, transcriber, spoken):
    lines = ["Facilitator, finishing move.", "Yes.", "I rolled three and four."]
    clips = [spoken(line) for line in lines]
    progress = []
    path = record(tmp_path / "duel.wav", *clips)
    utterances = listen_to_recording({LAPTOP: Track(path)}, transcriber, lambda: HINT, progress.append)
    heard = [next(utterances)]
    assert progress[-1] < 0.6
    heard += utterances
    assert [words(utterance.text) for utterance in heard] == list(map(words, lines))
    starts = np.cumsum([0.25] + [len(clip) / RATE + 1.5 for clip in clips[:-1]])
    assert [utterance.started for utterance in heard] == pytest.approx(starts, abs=0.25)
    assert progress == sorted(progress)
    assert progress[-1] == 1


@pytest.mark.real
def test_a_speech_longer_than_whispers_window_loses_nothing(tmp_path, transcriber, spoken):
    speech = (
        "My brother left me this deck on the morning he went away. He told me that every card has a heart. "
        "I did not believe him then, and I put the box under my bed for a whole year. "
        "Then the carnival came to town, and a talking dog offered one wish to the winner. "
        "So here I stand, with nothing but breakfast dragons and a ragged coat. "
        "You may have more money than me, and you may have better cards. "
        "But you have never wanted anything the way I want to bring him home. "
        "Now watch closely, because this is the last turn you will ever take against me."
    )
    samples = spoken(speech)
    assert len(samples) > 30 * RATE
    heard = list(listen_to_recording({LAPTOP: Track(record(tmp_path / "speech.wav", samples))}, transcriber, str))
    assert len(heard) > 1
    assert Levenshtein.normalized_distance(words(speech), words(" ".join(part.text for part in heard))) < 0.05


def noises():
    rng, seconds = np.random.default_rng(0), np.arange(2 * RATE) / RATE
    hiss = rng.normal(0, 0.1, len(seconds))
    return [np.zeros(RATE), hiss, 0.3 * np.sin(2 * np.pi * 440 * seconds), 2 * hiss * np.exp(-60 * (seconds % 0.23))]


@pytest.mark.real
def test_silence_hiss_hum_and_clatter_give_no_words(tmp_path, transcriber):
    assert (
        list(listen_to_recording({LAPTOP: Track(record(tmp_path / "noise.wav", *noises()))}, transcriber, lambda: HINT))
        == []
    )
    assert [transcriber.transcribe(noise.astype(np.float32), HINT) for noise in noises()] == [""] * 4


@pytest.mark.real
def test_a_very_quiet_recording_is_heard(tmp_path, transcriber, spoken):
    line = "I never forgave you for that."
    speech = np.pad(spoken(line), RATE)
    quiet = speech * 0.0007 / speech.std() + np.random.default_rng(0).normal(0, 0.00004, len(speech))
    heard = listen_to_recording({LAPTOP: Track(record(tmp_path / "quiet.wav", quiet, gap=0))}, transcriber, str)
    assert [words(each.text) for each in heard] == [words(line)]


@pytest.mark.real
def test_a_folder_of_tracks_gives_each_line_once_with_its_speaker(tmp_path, capsys):
    lines = [
        ("Jane", "voice-kristin", 1, "I never forgave you for that, and I never will."),
        ("Mark", "voice-bryce", 2.6, "Have another drink and tell me about your mother."),
        ("stranger", "voice-ljspeech", 8, "Does anyone want some tea?"),
    ]
    for number, (owner, gain, late) in enumerate([("Jane", 0.1, 0), ("Mark", 0.7, 0.2), ("stranger", 0.3, 0.1)], 1):
        sounds = [
            (at + late, in_voice(voice, text) * (1 if name == owner else 0.25)) for name, voice, at, text in lines
        ]
        sound = track(12, *sounds) + np.random.default_rng(number).normal(0, 0.001, 12 * RATE)
        record(tmp_path / f"{number}-{owner.lower()}.wav", gain * sound, gap=0)
    table = PRACTICE.with_name("lighthouse.toml")
    replay_file(tmp_path, table, None, 1, Options(typed=True, json=True, llm="off", offers=False))
    out, err = capsys.readouterr()
    heard = [each for each in map(json.loads, out.splitlines()) if each["text"]]
    assert [each["speaker"] for each in heard] == [name for name, *_ in lines]
    assert [each["start"] for each in heard] == pytest.approx([at for _, _, at, _ in lines], abs=0.35)
    for each, (*_, text) in zip(heard, lines, strict=True):
        assert Levenshtein.distance(words(each["text"]), words(text)) <= 2
    assert '3-stranger.wav: "stranger" is not a player' in err
