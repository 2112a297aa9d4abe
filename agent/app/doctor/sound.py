"""Checks the microphone, the speaker and the speech models, as a game would use them."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from agent.app.doctor.findings import Diagnosis, SoundReport, of_device, of_trials
from agent.app.doctor.trials import YOUR_PHRASE, MicrophoneTrial, say
from agent.app.doctor.whisper import open_hearing
from agent.app.options import Options
from agent.app.preferences import kept_settings
from agent.audio.devices import Kind, SoundUnavailable, find_device, list_devices, portaudio
from agent.audio.devices.basics import NOUNS
from agent.audio.devices.devices import offered
from agent.audio.stt.microphone import Microphone
from agent.audio.stt.model_choice import Size
from agent.audio.tts.playback import TAIL_SECONDS, Playback
from agent.audio.tts.synthesiser import Synthesiser
from agent.models.catalogue import FACILITATOR_VOICE
from agent.models.libraries import LibraryUnavailable, loading_libraries
from agent.models.store import ModelUnavailable, models_folder
from agent.storage.settings import overrides
from agent.ui.terminal.keyboard import at_keyboard, can_redraw
from agent.ui.terminal.progress import fetch
from agent.ui.terminal.screen import notice


class SoundCheck:
    """Prints each finding as it is made, unless the report is wanted as JSON."""

    def __init__(self, microphone: str | None, speaker: str | None, options: Options) -> None:
        self._names: dict[Kind, str | None] = {"input": microphone, "output": speaker}
        self._json, self._report = options.json, SoundReport()
        self._size: Size = options.whisper.value
        self._settings = kept_settings(quietly=True).model_copy(update=overrides())
        self._redraw = sys.stderr.isatty() and can_redraw() and not (options.plain or self._settings.screen_reader)
        self._microphone: Microphone | None = None
        self._speaker: Playback | None = None
        self._voice: Synthesiser | None = None

    def run(self) -> SoundReport:
        report = self._report
        with ExitStack() as stack:
            self._list_devices()
            self._open_devices(stack)
            # Models are fetched only for a device that works.
            if self._speaker:
                with self._loading("voice"):
                    self._voice = Synthesiser(self._fetch(FACILITATOR_VOICE))
                    self._voice.pace = self._settings.pace
            if self._microphone and (trial := self._load_trial(self._microphone)):
                with self._checking("microphone", "unplugged"):
                    self._try_phrases(trial)
            if self._speaker and not self._speaker.connected:
                self._add(Diagnosis("speaker", "The speaker has stopped. Plug it in again.", "unplugged"))
            self._print(f"Verdict: {report.verdict}")
            self._say(" ".join([report.verdict, *(each.text for each in report.faults)]))
        return report

    def _list_devices(self) -> None:
        for kind, name in self._names.items():
            found = []
            with suppress(SoundUnavailable):  # Opening it will say why.
                found = list_devices(kind)
                self._report.in_use[kind] = find_device(kind, name)
            shown = [*offered(found), self._report.in_use.get(kind)]
            self._report.devices[kind] = [each for each in found if each in shown]
            self._print("\n".join(self._report.listing(kind)))
        if any(len(found) > 1 for found in self._report.devices.values()):
            self._print("Choose others with --microphone NAME and --speaker NAME. Any part of a name will do.")
        self._print("Sound:")

    def _open_devices(self, stack: ExitStack) -> None:
        with self._checking("PortAudio", "portaudio"):
            portaudio()
        if self._report.faults:
            return
        for kind, name in self._names.items():
            with self._checking(NOUNS[kind], "refused" if kind in self._report.in_use else "missing"):
                device = find_device(kind, name)
                if kind == "input":
                    self._microphone = stack.enter_context(closing(Microphone(name)))
                    self._add(of_device(kind, device, self._microphone.device_rate))
                else:
                    self._speaker = stack.enter_context(closing(Playback(name=name)))
                    self._add(of_device(kind, device, self._speaker.rate))

    def _load_trial(self, microphone: Microphone) -> MicrophoneTrial | None:
        with self._loading("hearing"):
            transcriber, findings = open_hearing(self._fetch, self._size)
            for finding in findings:
                self._add(finding)
            return MicrophoneTrial(microphone, transcriber, redraw=self._redraw)
        return None

    def _try_phrases(self, trial: MicrophoneTrial) -> None:
        report = self._report
        if self._speaker and self._voice:
            notice("Listening to the speaker.")
            report.round_trip = trial.to_speaker(self._speaker, self._voice)
        by_a_person = not self._json and at_keyboard()
        if by_a_person or not (report.round_trip and report.round_trip.understood):
            notice(request := f"From your seat, please say: {YOUR_PHRASE}")
            self._say(request)
            report.your_voice = trial.to_player(time.monotonic() + TAIL_SECONDS)
        for finding in of_trials(report.round_trip, report.your_voice):
            self._add(finding)

    def _fetch(self, name: str) -> Path:
        return fetch(name, redraw=self._redraw)

    @contextmanager
    def _checking(self, check: str, fault: str) -> Iterator[None]:
        try:
            yield
        except SoundUnavailable as trouble:
            self._add(Diagnosis(check, str(trouble), fault))

    @contextmanager
    def _loading(self, check: str) -> Iterator[None]:
        try:
            with loading_libraries():
                yield
        except LibraryUnavailable as trouble:
            self._add(Diagnosis(check, str(trouble), "library"))
        except ModelUnavailable as trouble:
            self._add(Diagnosis(check, f"{trouble} It is fetched once, and then needs no network.", "model"))
        except Exception as error:  # The runtimes' errors share no narrower base.
            cause, fix = " ".join(str(error).split()), f"Delete it from {models_folder()} to have it fetched again."
            self._add(Diagnosis(check, f"The {check} model would not load ({cause}). {fix}", "model"))

    def _add(self, finding: Diagnosis) -> None:
        self._report.findings.append(finding)
        heading = "Fault" if finding.fault else finding.check[0].upper() + finding.check[1:]
        self._print(f"  {heading}: {finding.text}")

    def _print(self, text: str) -> None:
        if not self._json:
            print(text, flush=True)

    def _say(self, text: str) -> None:
        if self._speaker and self._voice and not self._settings.screen_reader:
            say(self._speaker, self._voice, text)
