"""Chooses the default language model by this machine's memory and measured speed."""

import psutil

from agent.models import store
from agent.models.catalogue import DEFAULT_LANGUAGE, SMALLER_LANGUAGE, lookup
from agent.models.findings import MachineFindings

# Any slower, and reading a line and writing a first sentence take longer than a table will wait.
_QUICK_ENOUGH = 12.0  # tokens read a second
_ENOUGH_MEMORY = 7_000_000_000  # bytes: what an 8 GB computer reports
_TRIALS = 3  # since other work may spoil any of them


class Findings(MachineFindings):
    file = "language.json"
    speeds: list[float] = []  # the larger model's, in tokens read a second

    @property
    def is_settled(self) -> bool:
        return max(self.speeds, default=0) >= _QUICK_ENOUGH or len(self.speeds) >= _TRIALS

    @property
    def suited(self) -> str:
        slow = self.is_settled and max(self.speeds) < _QUICK_ENOUGH
        return SMALLER_LANGUAGE if slow or psutil.virtual_memory().total < _ENOUGH_MEMORY else DEFAULT_LANGUAGE

    def add(self, model: str, speed: float) -> None:
        """Either model's speed tells the other's, by their sizes."""
        self.speeds.append(speed * lookup(model).billions / lookup(DEFAULT_LANGUAGE).billions)
        self.remember()


def default_model() -> str:
    """The one that suits this machine, unless only the other is ready."""
    suited = recall().suited
    return next(filter(store.prepared, (suited, DEFAULT_LANGUAGE, SMALLER_LANGUAGE)), suited)


def recall() -> Findings:
    return Findings.recall(DEFAULT_LANGUAGE)
