"""The journal without some of its lines, and without their words wherever those went. Settled numbers stand."""

from collections.abc import Collection
from functools import cached_property

from agent.language.cues import everyday_words
from agent.language.words import plain, texts
from agent.session.history import takes_any_words
from agent.session.memory import DICTATED, MADE_FROM, REPLACES, is_digest
from agent.session.redaction.own_words import Piece, Record, holds, telling
from agent.session.redaction.stand_ins import StandIns
from agent.storage.entries import Entry, Line, Question
from rules.game import Text
from rules.words import Marked

_EARLIER = 400  # entries in which a word must be missing, to count as the struck line's own
_A_STEM = 5  # letters
_A_QUOTATION = 3  # words in a row


class Erasure:
    def __init__(self, record: Record, pieces: Collection[Piece], *, spared: Collection[str] = ()) -> None:
        """`spared`: words that stay in the game, in plain letters."""
        self._record, self._pieces = record, pieces
        self._first = min((piece.position for piece in pieces), default=len(record.entries))
        self._chosen = self._with_their_parts({piece.position for piece in pieces if not piece.ours})
        self._ours = {piece.position for piece in pieces if piece.ours}
        self._stand_ins = StandIns(record, self._first)
        self._gather(spared)
        self._phrases = self._stand_ins.phrases
        self.lines = self._with_their_parts(self._chosen | self._repeating())
        """The entries whose heard line goes."""

    def changes(self) -> dict[int, Entry]:
        record, changed = self._record, {}
        retired, taken_back = record.redaction.retire(record.entries, self._pieces), self._taken_back()
        start = min([self._first, *self.lines])
        was = now = record.entries[start - 1].question if start else None
        for at in range(start, len(record.entries)):
            old = record.entries[at]
            entry = self._unworded(at, retired.get(at, old), at in taken_back)
            was, now = old.question, self._question(at, was, now, at in taken_back)
            if (entry := entry.but(question=now)) != old:
                changed[at] = entry
        return changed

    def _with_their_parts(self, lines: set[int]) -> set[int]:
        """A line that was finished or corrected by the next is one line with it."""
        entries, found = self._record.entries, set(lines)
        links = [(at, REPLACES.of(entries[at].gist)) for at in range(min(lines, default=len(entries)), len(entries))]
        for at, earlier in (*links, *reversed(links)):
            if earlier is not None and found & {at, earlier}:
                found |= {at, earlier}
        return found

    def _gather(self, spared: Collection[str]) -> None:
        """Finds the words that the lines put into the game, and then whatever was made from those."""
        record, stand_ins = self._record, self._stand_ins
        spared = {*spared, *map(plain, record.players if not self._taken_back() else ()), *self._dictated_again()}

        def add(at: int, found: list[Marked]) -> None:
            stand_ins.add(at, (leaf for leaf in found if plain(leaf.text) not in spared))

        heard = self._heard_words
        for at in sorted(self._chosen):
            add(at, record.brought_in(at, [*record.in_game(at), *record.picked_out(at), *record.drafts(at)]))
        for at in range(self._first, len(record.entries) if self._chosen else 0):
            reworded = {text for source, text in MADE_FROM.of(record.entries[at].gist) if source in self._chosen}
            add(at, [leaf for leaf in record.drafts(at) if leaf.text in reworded])
            phrases = stand_ins.phrases
            made = [
                leaf
                for leaf in (*record.in_game(at), *record.picked_out(at))
                if holds(leaf.text, phrases) or (telling(leaf.text) <= heard and telling(leaf.text) & self._own)
            ]
            add(at, [leaf for leaf in made if record.is_new(leaf.text, self._first)])

    def _dictated_again(self) -> set[str]:
        """Words that someone has since given to the game for themselves."""
        later = (entry for at, entry in enumerate(self._record.entries) if at > self._first and at not in self._chosen)
        return {
            words
            for entry in later
            if entry.heard and entry.events
            for words in map(plain, DICTATED.of(entry.gist))
            if holds(entry.heard.text, [words])
        }

    def _repeating(self) -> set[int]:
        """The lines that those words were drafted from, and commands and questions that said them again."""
        record, found = self._record, set()
        for at, entry in enumerate(record.entries if self._phrases else ()):
            if not entry.heard:
                continue
            held = [*record.drafts(at), *(record.in_game(at) if record.is_undone(at) else ())]
            drafted = any(plain(leaf.text) in self._phrases for leaf in held)
            said_again = at > self._first and (not entry.story or DICTATED.is_in(entry.gist))
            if drafted or (said_again and holds(entry.heard.text, self._phrases)):
                found.add(at)
        return found

    def _taken_back(self) -> set[int]:
        """The lines that can go whole, since they settled nothing and nothing was built on them."""
        record, found = self._record, set()
        for at in reversed(range(self._first, len(record.entries))):
            entry = record.entries[at]
            if record.is_undone(at) or not (entry.undoable or entry.events):
                continue
            if not (at in self._chosen and record.settles_nothing(at) and record.gives_words(at)):
                break
            found.add(at)
        return found

    def _unworded(self, at: int, entry: Entry, taken_back: bool) -> Entry:
        record, stand_ins, root = self._record, self._stand_ins, self._record.root(at)
        dictated: tuple[str, ...] = ()
        if at in self.lines:
            if at in self._chosen:  # Even words that the game had before are this line's own here.
                dictated = DICTATED.of(entry.gist)
            entry = entry.but(heard=None, story="", gist=REPLACES.alone(entry.gist), commands=())
            if taken_back or record.is_undone(at):
                entry = entry.but(events=(), notes={}, undoable=False, said=(), owed=())
        elif at < self._first:
            return entry

        stale = [name for name in entry.notes if is_digest(name) and self._reaches(int(name.split("/")[1]), at)]
        entry = entry.but(notes={name: it for name, it in entry.notes.items() if name not in stale})

        def kept(lines: tuple[Line, ...]) -> tuple[Line, ...]:
            # Of a reply to a line that has gone, only rulings still make sense.
            pointless = at in self.lines and not entry.events
            left = (line for line in lines if not (root in self._ours if line.story else pointless))
            left = (line for line in left if not (line.retells and self._reaches(*line.retells)))
            return tuple(
                line.but(speaker=stand_ins.renamed(line.speaker)) for line in left if not self._echoes(line.text)
            )

        def changed(leaf: Marked) -> str:
            text = stand_ins.of(leaf, dictated)
            return "" if leaf.marker is None and self._may_be_struck(text) else text

        return record.schema.rewritten(entry.but(said=kept(entry.said), owed=kept(entry.owed)), changed)

    def _reaches(self, first: int, last: int) -> bool:
        """Whether anything between these positions is struck."""
        root = self._record.root(first)
        return any(first <= at <= last for at in self.lines) or any(root <= at <= last for at in self._ours)

    def _question(self, at: int, was: Question | None, now: Question | None, taken_back: bool) -> Question | None:
        """What is open after this entry. `was` is what was open before it, and `now` what that has become."""
        entry = self._record.entries[at]
        question = entry.question
        if taken_back or (question and at in self.lines and not (entry.events or entry.undoable)):
            return now
        if question and was and question.but(patience=None) == was.but(patience=None):
            return question if now == was else now
        return self._unquoting(question)

    def _unquoting(self, question: Question | None) -> Question | None:
        if not question:
            return None
        schema, stand_ins, behind = self._record.schema, self._stand_ins, self._unquoting(question.behind)
        if takes_any_words(question):  # An interview has to go on.
            text, to = stand_ins.renamed(question.text), question.to and stand_ins.renamed(question.to)
            question = question.but(text=text, to=to, slots=schema.rewritten_slots(question, stand_ins.of))
        slots = [leaf for leaf in schema.in_slots(question) if leaf.marker is not Text.VERBATIM]
        quotes = self._echoes(" ".join([question.text, *(leaf.text for leaf in slots)]))
        doubtful = any(leaf.marker is None and self._may_be_struck(leaf.text) for leaf in slots)
        return behind if quotes or doubtful else question.but(behind=behind)

    def _may_be_struck(self, text: str) -> bool:
        """For a string that no type accounts for, which goes if there is any doubt."""
        own = self._record.own_words(text)
        return self._echoes(text) or (bool(own) and own <= self._heard_words)

    def _echoes(self, text: str) -> bool:
        said = texts(text)
        inflected = any(word.startswith(self._own_stems) for word in said)
        return inflected or holds(text, self._phrases) or not self._quotations.isdisjoint(_runs(said))

    @cached_property
    def _own_stems(self) -> tuple[str, ...]:
        return tuple(word[:-1] if len(word) > _A_STEM else word for word in self._own if len(word) > 2)

    @cached_property
    def _heard(self) -> list[str]:
        entries = (self._record.entries[at] for at in self._chosen)
        return [entry.story or entry.heard.text for entry in entries if entry.heard]

    @cached_property
    def _heard_words(self) -> set[str]:
        return {word for text in self._heard for word in texts(text)}

    @cached_property
    def _struck(self) -> list[str]:
        entries = self._record.entries
        ours = (entries[at] for at in range(self._first, len(entries)) if self._record.root(at) in self._ours)
        return [*self._heard, *(line.text for entry in ours for line in entry.said if line.story)]

    @cached_property
    def _own(self) -> set[str]:
        """The words that can only have come from the struck lines."""
        record = self._record
        earlier = record.entries[max(0, self._first - _EARLIER) : self._first]
        lines = (text for entry in earlier for text in (entry.story, *(line.text for line in entry.said)))
        known = " ".join(map(plain, lines))
        struck = {word for text in self._struck for word in texts(text) if word.isalpha()}
        return {word for word in struck - record.game_words - everyday_words() if not holds(known, [word])}

    @cached_property
    def _quotations(self) -> set[tuple[str, ...]]:
        struck = map(texts, self._struck)
        runs = {run for said in struck for run in _runs(said) if len(run) == min(len(said), _A_QUOTATION)}
        return {run for run in runs if not self._record.game_words.issuperset(run)}


def _runs(words: tuple[str, ...]) -> set[tuple[str, ...]]:
    return {words[at : at + size] for size in range(1, _A_QUOTATION + 1) for at in range(len(words) - size + 1)}
