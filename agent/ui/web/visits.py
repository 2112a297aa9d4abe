"""The pages that are open now, each known by a random id, and the heartbeat that finds those that have gone."""

import asyncio
import secrets

from agent.ui.web.messages import Hello
from agent.ui.web.site import Site
from agent.ui.web.visitor import Visitor

BEAT_SECONDS = 2.0
_MOST_UNANSWERED = 5  # Beats are counted, and not seconds, so that no page is blamed for a delay of our own.


class Visits:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._open: dict[str, Visitor] = {}

    def begin(self, hello: Hello, *, replacing: str) -> tuple[str, Visitor]:
        """A page that reconnects names its last visit, whose connection may still look open."""
        self.end(replacing)
        visitor = self._site.admit(hello)
        self._open[visit := secrets.token_urlsafe(16)] = visitor
        visitor.tell(visit=visit)
        return visit, visitor

    def find(self, visit: str) -> Visitor | None:
        """Any request shows that its page is still there."""
        if not (visitor := self._open.get(visit)) or visitor.dismissed:
            return None
        visitor.unanswered = 0
        return visitor

    def end(self, visit: str) -> None:
        if visitor := self._open.pop(visit, None):
            self._site.leave(visitor)

    def end_all(self) -> None:
        for visit in list(self._open):
            self.end(visit)

    async def keep_beating(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            for visit, visitor in list(self._open.items()):
                if visitor.unanswered >= _MOST_UNANSWERED:
                    self.end(visit)
                else:
                    visitor.unanswered += 1
                    visitor.tell(beat=True)
