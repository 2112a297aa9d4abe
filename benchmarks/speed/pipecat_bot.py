"""Pipecat with its local services and its own defaults, in English.

It runs in its own environment, and is told what to answer as the stock chain is.
"""

import asyncio
import json
import sys
from pathlib import Path

from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import InterruptionFrame, LLMContextFrame, TTSSpeakFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair, LLMUserAggregatorParams
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.transcriptions.language import Language
from pipecat.transports.local.audio import LocalAudioTransport, LocalAudioTransportParams
from pipecat.workers.runner import WorkerRunner


class Referee(FrameProcessor):
    """At the end of a turn, a rules reply goes straight to the voice and a prompt goes to the model."""

    def __init__(self):
        super().__init__()
        self.answer = {}

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if not isinstance(frame, LLMContextFrame):
            await self.push_frame(frame, direction)
            return
        print(json.dumps({"text": frame.context.messages[-1]["content"]}), flush=True)
        if "messages" in self.answer:
            await self.push_frame(LLMContextFrame(LLMContext(self.answer["messages"])))
        elif "say" in self.answer:
            await self.push_frame(TTSSpeakFrame(self.answer["say"]))


async def main(settings):
    voice, referee = Path(settings["voice"]), Referee()
    transport = LocalAudioTransport(LocalAudioTransportParams(audio_in_enabled=True, audio_out_enabled=True))
    english = WhisperSTTService.Settings(model=settings["whisper"], language=Language.EN)
    hearing = WhisperSTTService(compute_type="int8", settings=english)
    speaking = PiperTTSService(settings=PiperTTSService.Settings(voice=voice.stem), download_dir=voice.parent)
    sampling = OpenAILLMService.Settings(model="embedded", **settings["sampling"])
    model = OpenAILLMService(base_url=settings["url"], api_key=settings["key"], settings=sampling)
    turns = LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    user, assistant = LLMContextAggregatorPair(LLMContext(), user_params=turns)
    worker = PipelineWorker(
        Pipeline([transport.input(), hearing, user, referee, model, speaking, transport.output(), assistant])
    )

    @worker.event_handler("on_pipeline_started")
    async def ready(*_):
        print("{}", flush=True)

    runner = WorkerRunner()
    await runner.add_workers(worker)
    running = asyncio.create_task(runner.run())
    while line := await asyncio.to_thread(sys.stdin.readline):
        referee.answer = json.loads(line.strip() or "{}")
        if not referee.answer:
            await referee.push_frame(InterruptionFrame())
    running.cancel()


if __name__ == "__main__":
    asyncio.run(main(json.loads(sys.argv[1])))
