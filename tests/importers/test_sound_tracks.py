"""Files with several channels or several tracks."""

import json

import av
import numpy as np
import pytest

from agent.app.options import Options
from agent.app.replay import replay_file
from agent.audio.stt.detector import RATE
from agent.importers.distinct_tracks import distinct
from agent.importers.sound_file import read_sound, tracks_of
from agent.storage.errors import BadInput
from benchmarks.feeding import track
from benchmarks.speech import spoken as in_voice
from tests.command import PRACTICE

OPTIONS = Options(typed=True, json=True, llm="off", offers=False)


def recorded(path, *tracks, codec="pcm_s16le", titles=()):
    """Each track is a list of channels."""
    with av.open(str(path), "w") as file:
        streams = [file.add_stream(codec, rate=RATE, layout=f"{len(channels)}c") for channels in tracks]
        for stream, title in zip(streams, titles, strict=False):
            stream.metadata["title"] = title
        for stream, channels in zip(streams, tracks, strict=True):
            samples = (np.stack(channels, axis=1).clip(-1, 1) * 32767).astype(np.int16).reshape(1, -1)
            frame = av.AudioFrame.from_ndarray(samples, format="s16", layout=stream.layout.name)
            frame.sample_rate, frame.pts = RATE, 0
            file.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def sound(seed, start, end):
    """Noise that swells and fades as syllables do."""
    rng, seconds = np.random.default_rng(seed), np.arange(5 * RATE) / RATE
    swell = np.interp(seconds, np.arange(0, 5, 0.25), rng.uniform(0.05, 1, 20) ** 2)
    return rng.normal(0, 0.15, len(seconds)) * swell * ((start < seconds) & (seconds < end))


ONE, TWO, THREE, NONE = sound(1, 0.3, 2), sound(2, 1.5, 3.3), sound(3, 4, 4.6), np.zeros(5 * RATE)


@pytest.mark.parametrize(
    "channels",
    [[ONE, ONE], [ONE, -ONE], [-0.8 * ONE, ONE], [NONE, ONE], [NONE, NONE, NONE, ONE, NONE, NONE], [ONE, -ONE] * 4],
    ids=["alike", "inverted", "nearly", "one side", "where the bass would be", "eight"],
)
def test_channels_never_cancel(tmp_path, channels):
    level = np.mean([each.std() for each in channels])
    assert read_sound(recorded(tmp_path / "a.wav", channels)).std() == pytest.approx(level, rel=0.02)


@pytest.mark.parametrize(
    ("tracks", "kept"),
    [
        ([ONE, TWO], [0, 1]),
        ([NONE, ONE], [1]),
        ([ONE, ONE, ONE], [2]),
        ([ONE + TWO, ONE, TWO], [1, 2]),
        ([ONE, TWO, THREE, np.roll(ONE + TWO + THREE, 400) / 3], [0, 1, 2]),
        ([ONE + TWO + 0.2 * THREE, ONE, TWO], [0]),
        ([ONE + 0.25 * TWO, TWO + 0.25 * ONE], [0, 1]),
    ],
    ids=["apart", "silent", "copies", "a mix", "a late and quiet mix", "a voice only in the mix", "one room"],
)
def test_each_sound_is_heard_once(tmp_path, tracks, kept):
    path = recorded(tmp_path / "a.mkv", *([each] for each in tracks))
    assert [each.number for each in distinct(tracks_of(path))] == kept


def test_a_silent_recording_is_refused(tmp_path):
    with pytest.raises(BadInput, match=r"a\.mkv: there is no speech, because it is silent"):
        replay_file(recorded(tmp_path / "a.mkv", [NONE], [NONE]), PRACTICE, None, 1, OPTIONS)


def test_tracks_of_no_player_are_refused_before_they_are_heard(tmp_path):
    (folder := tmp_path / "call").mkdir()
    recorded(folder / "1-bob.wav", [ONE])
    recorded(folder / "2-sue.wav", [TWO])
    with pytest.raises(BadInput, match=r'call: no player speaks in it.*"bob" and "sue".* has Ana'):
        replay_file(folder, PRACTICE, None, 1, OPTIONS)


def test_a_recording_of_only_noise_is_pointed_out(tmp_path, capsys, monkeypatch):
    for name in ("careful_model", "Transcriber", "Changes", "listen_to_recording"):
        monkeypatch.setattr(f"agent.app.replayed_sound.{name}", lambda *_: ())
    replay_file(recorded(tmp_path / "a.wav", [ONE]), PRACTICE, None, 1, OPTIONS)
    assert "a.wav: no speech was found in it" in capsys.readouterr().err


@pytest.mark.real
def test_two_who_talk_at_once_are_each_heard_once_beside_their_mix(tmp_path, capsys):
    ana = track(5, (0.5, in_voice("voice-kristin", "Facilitator, time to duel with Skill.")))
    other = track(5, (1, in_voice("voice-bryce", "Does anyone want some tea?")))
    tracks = [0 * ana], [(ana + other) / 2], [ana, -ana], [other]
    path = recorded(tmp_path / "a.mkv", *tracks, codec="aac", titles=["Desktop", "All", "Ana", "Mic/Aux"])
    replay_file(path, PRACTICE, None, 1, OPTIONS)
    heard = [each for each in map(json.loads, capsys.readouterr().out.splitlines()) if each["text"]]
    assert [(each["speaker"], each["outcome"]) for each in heard] == [("Ana", "applied"), (None, "talk")]
    assert "tea" in heard[1]["text"]
