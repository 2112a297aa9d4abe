"""Tune the reader that overhears Decade's facts: python -m benchmarks.fact_tuning. It needs the `tuning` extra."""

import argparse

from agent.language.examples import NAME, Example
from agent.language.reader import tuned
from benchmarks.tuning import Tuning, options_of
from benchmarks.variation import Tagged, Variation
from prompts import load

READER = "facts"
_JOINTS = ("", "", "", "and", "but", "so", "I mean,", "anyway,", "and, um,")


class RunOn(Variation):
    """A turn of talk is often several sentences, with little to show where one ends."""

    def __init__(self, tuning: Tuning) -> None:
        super().__init__(tuning.examples, tuning.chance, load("readers")[READER]["exchanged"])
        self.others = [each for each in tuning.examples if each.label.means == "said"]
        plain = (each.line for each in tuning.examples if each.label.means == "answer" and "[" not in each.line)
        self.fillers = [line for line in plain if len(line.split()) <= 3]
        self.names = [*self.values["called"], *load("decade/facts")["words"]["given_names"].split()]

    def of(self, example: Example, *, varied: bool) -> Tagged:
        line, kind = example.line, example.label.means
        if kind in ("said", "answer") and "[called:" not in line and self._sometimes(0.12):
            called = f"[called:{self._name()}]"
            line = self.chance.choice([f"{called}, {line}", f"{called}! {line}", f"{line[:-1]}, {called}{line[-1]}"])
        if kind in ("arrival", "cue", "done") and self._sometimes(0.25):
            line = f"{self.chance.choice(self.fillers)} {line}"
        if kind in ("said", "welcome", "answer") and self._sometimes(0.5 if kind == "welcome" else 0.25):
            line = f"{line} {self.chance.choice(_JOINTS)} {self.chance.choice(self.others).line}"
        return super().of(example._replace(line=line) if varied else example, varied=varied)

    def _name(self) -> str:
        return NAME if self._sometimes(0.35) else self.chance.choice(self.names)

    def _value(self, text: str, slot: str) -> str:
        if slot in ("called", "self"):
            return self._name() if self._sometimes(0.5) else text
        return super()._value(text, slot) if self._sometimes(0.6) else text

    def _any_of(self, kind: str, *, nameless: bool = False) -> Tagged:
        return super()._any_of(kind, nameless=True)  # A name that was added would go unmarked.

    def _with_an_aside(self, said: Tagged, how_often: float) -> Tagged:
        return said

    def _corrected(self, said: Tagged) -> Tagged:
        return said


def main() -> None:
    options = options_of(argparse.ArgumentParser(description=__doc__), passes=20, rate=2e-3)
    tuning = Tuning(READER)
    tuning.variation = RunOn(tuning)
    tuning.may_tag[:] = True  # Any kind of line may hold a fact.
    tuning.start(tuning.examples, tuned(READER) if options.again else None)
    tuning.fit(tuning.examples, options.passes, options.rate, [])
    tuning.save()


if __name__ == "__main__":
    main()
