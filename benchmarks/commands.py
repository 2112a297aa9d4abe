"""How often a spoken phrase does what the typed one does: python -m benchmarks.commands [DATA]

Synthetic voices go through the voice detector, Whisper and a real session, which is told who spoke. DATA is a folder
with speech/manifest.jsonl and noise/restaurant-babble.flac; with it, the babble is real, and real spoken digits and
readings are reported too. Clips and decodes are kept in the temporary folder.
"""

import argparse
import json
import sys
import zlib
from collections import Counter, defaultdict
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import soxr

from agent.audio.stt.channel import Channel
from agent.audio.stt.detector import Framer
from agent.audio.stt.endpointer import Endpointer
from agent.audio.stt.hooks import Hooks
from agent.audio.tts.synthesiser import Synthesiser
from agent.language.words import NUMBERS, texts
from agent.models.store import prepare
from agent.session import speech_hints
from agent.session.players.support import PlayerSupport
from agent.storage.entries import Heard
from benchmarks import acoustics
from benchmarks.acoustics import RATE
from benchmarks.plain_phrases import ANSWERS, MOMENTS, PHRASES, TALK
from benchmarks.remembering import RememberingTranscriber

VOICES = ("bryce", "john", "kristin", "ljspeech", "norman", "cori")
_CORI = "en/en_GB/cori/high/en_GB-cori-high.onnx"
_DECIBELS = 10
_BEFORE, _AFTER = RATE // 2, RATE
_FRAMES_AHEAD = 3  # that arrive during a decode, at the least
_DICTATED = ("text", "downside", "npc")


@lru_cache(1)
def _synthesiser(voice, seed):
    import onnxruntime

    onnxruntime.set_seed(seed)
    if voice != "cori":
        return Synthesiser(prepare(f"voice-{voice}"))
    from huggingface_hub import hf_hub_download

    hf_hub_download("rhasspy/piper-voices", f"{_CORI}.json")
    return Synthesiser(Path(hf_hub_download("rhasspy/piper-voices", _CORI)))


def clip(voice, words, seed):
    def speak():
        synthesiser = _synthesiser(voice, seed)
        # Given only a word or two, a voice may run on into nonsense, so those get the shortest of three takes.
        takes = [synthesiser.speak(words) for _ in range(3 if len(words.split()) <= 2 else 1)]
        return soxr.resample(min(takes, key=len), synthesiser.rate, RATE)

    return acoustics.cached(f"commands/{voice}-{seed}-{zlib.crc32(words.encode())}", speak)


def at_the_microphone(speech, condition, seed, babble):
    speech = np.pad(speech, (_BEFORE, _AFTER))
    if condition == "clean":
        return speech
    echoing = acoustics.in_room(speech, seed % 64)
    return acoustics.mixed(echoing, acoustics.babble(len(echoing) / RATE, seed, babble), _DECIBELS)


def utterances(sound, session, transcriber):
    """The turns in a sound, as the ears find, decode and end them."""
    channel, hooks, found = Channel(), Hooks(), []
    frames = [channel.scored(frame, at) for frame, at in Framer().frames(sound, len(sound) / RATE)]
    hooks.is_complete, hooks.hint, coming = PlayerSupport(session).is_command, speech_hints.hint(session), []
    endpointer = Endpointer(
        transcriber,
        hooks,
        on_utterance=found.append,
        on_trouble=sys.exit,
        on_echo=lambda: None,
        more_is_coming=lambda: any(frame.score >= 0.5 for frame in coming),
    )
    for at, frame in enumerate(frames, 1):
        coming[:] = frames[at : at + _FRAMES_AHEAD]
        endpointer.hear(frame)
        if at == len(frames):
            endpointer.finish()
        while found:
            yield found.pop(0).text
            hooks.hint = speech_hints.hint(session)


def effect(session, speaker, text):
    """What a line did, with dictated words apart: they may be misspelt in the right command."""
    entry = session.hear(Heard(speaker=speaker, text=text, source="microphone")).entry
    commands = [
        {key: bool(value) if key in _DICTATED else value for key, value in each.items()} for each in entry.commands
    ]
    dictated = [texts(str(each[key])) for each in entry.commands for key in _DICTATED if each.get(key)]
    done = (json.dumps(commands).casefold(), entry.undoes, entry.listening)
    return entry.outcome, done if entry.outcome == "applied" else [line.text for line in entry.said], dictated


def trial(transcriber, moment, speaker, words, sound, *, rescoring):
    """The verdict on one sound, and what was heard. `words` is None for talk."""
    wanted = words and effect(MOMENTS[moment]().session, speaker, words)
    assert not wanted or wanted[0] not in ("talk", "refused"), f"{words} is not legal at {moment}"
    session, verdict, heard = MOMENTS[moment]().session, "missed" if words else "talk", []
    transcriber.near_misses = partial(speech_hints.near_misses, session) if rescoring else lambda _: {}
    for text in filter(None, utterances(sound, session, transcriber)):
        heard.append(text)
        got = effect(session, speaker, text)
        if verdict in ("at once", "misspelt") and got[0] != "applied":
            continue
        if wanted and got[:2] == wanted[:2]:
            verdict = "at once" if got == wanted else "misspelt"
        elif got[0] == "applied":
            return "wrong", heard
    if verdict in ("missed", "talk") and heard and got[0] == "asked" and not session.history.question.slot:
        return "asked" if not wanted or effect(session, speaker, "Yes.")[:2] == wanted[:2] else verdict, heard
    return verdict, heard


def cases(options):
    """Set, moment, speaker, words and speech."""
    for name, lines in (("phrases", PHRASES), ("answers", ANSWERS), ("talk", TALK)):
        for turn, voice in enumerate(options.voices if name in options.sets else ()):
            for moment, speaker, words in lines[turn % options.every :: options.every]:
                yield name, voice, moment, speaker, words, clip(voice, words, options.seed)
    manifest = (options.data / "speech/manifest.jsonl").read_text().splitlines() if options.data else []
    for at, each in enumerate(map(json.loads, manifest[:: options.every])):
        name = "digits" if each["text"] in NUMBERS else "readings"
        if name in options.sets:
            speech = acoustics.read(options.data / "speech" / each["file"])
            if name == "readings":  # Cut to the length of a command, since long talk is never rescored.
                moment, speaker, _ = TALK[at % len(TALK)]
                yield name, each["speaker"], moment, speaker, each["text"], speech[: 2 * RATE]
            else:
                yield name, each["speaker"], "pledging", "Raoul", each["text"], speech


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--voices", nargs="+", choices=VOICES, default=VOICES)
    parser.add_argument("--sets", nargs="+", default=("phrases", "answers", "talk", "digits", "readings"))
    parser.add_argument("--conditions", nargs="+", choices=("clean", "noisy"), default=("clean", "noisy"))
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take one line in N")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--model", default="whisper-base.en")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--no-rescoring", action="store_true")
    options = parser.parse_args()
    babble = options.data and options.data / "noise/restaurant-babble.flac"
    transcriber, tallies = RememberingTranscriber(options.model, options.threads), defaultdict(Counter)
    for name, voice, moment, speaker, words, speech in cases(options):
        for condition in options.conditions:
            seed = zlib.crc32(f"{options.seed} {voice} {moment} {words}".encode())
            sound, meant = at_the_microphone(speech, condition, seed, babble), name not in ("talk", "readings")
            verdict, heard = trial(
                transcriber, moment, speaker, words if meant else None, sound, rescoring=not options.no_rescoring
            )
            for row in (name, f"{name} by {voice}") if name == "phrases" else (name,):
                tallies[row, condition][verdict] += 1
            if verdict not in ("at once", "talk"):
                print(f"{verdict}: {voice}, {condition}, {moment}: {words!r} as {heard}", flush=True)
    for (name, condition), tally in sorted(tallies.items()):
        right = tally["at once"] + tally["misspelt"] + tally["asked"]
        share = f"{right / tally.total():.1%} right, " if name not in ("talk", "readings") else ""
        print(f"{name}, {condition}: {share}{tally['wrong'] / tally.total():.1%} wrong of {tally.total()}", dict(tally))


if __name__ == "__main__":
    main()
