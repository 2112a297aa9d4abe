"""A model's answers in the exam of guessing: python -m benchmarks.guessing [LLM [MODEL]]"""

import asyncio
import sys
import time
from collections import Counter
from statistics import median

from agent.llm.backend import choose_backend
from agent.llm.guessing_exam import answers
from agent.llm.language_model import LanguageModel


async def main(where="embedded", model=None):
    llm, tally, times = LanguageModel(choose_backend(where, model)), Counter(), []
    await llm.start()
    try:
        began = time.time()
        async for trial, found in answers(llm):
            times.append(time.time() - began)
            tally["right" if found == trial.meant else "wrong" if found else "missed"] += 1
            print(f"{trial.line}: {found} (wanted {trial.meant})", flush=True)
            began = time.time()
    finally:
        await llm.close()
    print(dict(tally), f"median {median(times):.1f} s")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
