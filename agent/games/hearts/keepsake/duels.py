"""Sorts a game of Hearts into its Duels, the scenes between them, and the ending."""

from dataclasses import dataclass, field

from agent.games.hearts import notes
from agent.games.hearts.keepsake.drive_chart import Standing
from agent.games.hearts.wording import RESULTS
from agent.games.shared.keepsake.book import Passage, Remark, Ruling, sentences
from agent.games.shared.keepsake.excerpts import add, stress_last
from agent.games.shared.keepsake.steps import Step
from agent.storage.entries import FACILITATOR, Line
from rules.hearts import events as e
from rules.hearts.moves import AIMED_MOVES, FINISHING_MOVES, ROLLED_MOVES, Move, Option, Twist
from rules.hearts.state import Duel, Roll, View

_FINALE = ("prize_won", "prize_lost", "prize_shared", "secret_won", "secret_lost", "secret_shared")
_PURPOSES = {
    Option.WIN: "to win the Duel",
    Option.STEAL: "to steal a favourite card",
    Option.TAKE_FRIEND: "to take a friend away",
    Option.RESCUE: "to rescue someone",
    Option.RECOVER: "to take back what was stolen",
    Option.CONFRONT: "to make {target} face the evil within",
    Option.DUEL: "to call out {target}",
    Option.TERRIFY: "to terrify {target}",
    Option.RESET: "to put fate back on its course",
}


@dataclass
class Episode:
    start: int
    duel: Duel  # as it ended, or as it stands
    standings: list[Standing]
    passage: Passage = field(default_factory=list)
    afterwards: Passage = field(default_factory=list)
    cards: list[tuple[str, str]] = field(default_factory=list)  # who played which, in order
    consequences: set[int] = field(default_factory=set)

    def close(self) -> None:
        if not any(isinstance(item, Ruling) and item.decisive for item in self.passage):
            winner = self.duel.winner
            self.passage.append(Ruling(f"{winner} wins the Duel." if winner else "It ends in a draw.", decisive=True))


@dataclass
class Ending:
    start: int
    passage: Passage = field(default_factory=list)
    epilogues: dict[str, Passage] = field(default_factory=dict)  # by player


class Tournament:
    def __init__(self, steps: list[Step[View]]) -> None:
        self.episodes: list[Episode] = []
        self.ending: Ending | None = None
        self._move: Ruling | None = None
        for step in steps:
            self._read(step)
        for episode in self.episodes[: len(steps[-1].view.finished) if steps else 0]:
            episode.close()  # Play may have moved on before we said who won.

    def _read(self, step: Step[View]) -> None:
        if step.narration and self.episodes:
            self._hear(step)
        moved = any(isinstance(event, e.MoveMade | e.RollSettled) for event, _ in step.events)
        for event, view in step.events:
            self._follow(step, event, view, moved)
        for line in step.said if step.stands and self.episodes else ():
            self._say(step.position, line)

    def _hear(self, step: Step[View]) -> None:
        view, episode = step.before, self.episodes[-1]
        player = view.seats.get(step.speaker or "")
        if step.speaker and not player:
            return
        if self.ending:
            turn = next(iter(notes.EPILOGUE.of(step.notes)), None)
            if turn and player in (None, turn):
                add(self.ending.epilogues.setdefault(turn, []), Remark(turn, step.narration))
            return
        floor = notes.FLOOR.of(step.notes)
        who = _character(view, episode.duel, step.speaker) or (floor.who if floor else "")
        if view.duel or floor:
            add(episode.passage, Remark(who, step.narration, weight=bool(floor)))
        elif view.phase == "between":
            add(episode.afterwards, Remark(who, step.narration))
        changes = reversed(notes.FIELD_TOLD.of(step.gist))
        episode.cards += [(each.who, each.card) for each in changes if isinstance(each, notes.CardChange) and each.on]

    def _say(self, position: int, line: Line) -> None:
        episode, occasion = self.episodes[-1], line.key.partition("/")[0]
        if occasion in _FINALE:
            self.ending = self.ending or Ending(position)
        if occasion in ("won", "drawn"):
            episode.close()
        elif line.story or occasion in _FINALE:
            passage = self.ending.passage if self.ending else episode.afterwards or episode.passage
            add(passage, Remark("" if line.speaker == FACILITATOR else line.speaker, line.text, ours=True))

    def _follow(self, step: Step[View], event: e.Event, view: View, moved: bool) -> None:
        if isinstance(event, e.DuelOpened) and view.duel:
            self.episodes.append(Episode(step.position, view.duel, [_standing(view, view.duel)]))
            self.ending = self._move = None
        if not self.episodes:
            return
        episode = self.episodes[-1]
        match event:
            case e.MoveMade():
                stress_last(episode.passage, 1)
                self._move = self._number(Ruling(_declared(event)))
            case e.RollSettled() if self._move:
                self._move.dice, self._move.outcome = event.roll.faces or (), _rolled(event.roll)
            case e.ControlTaken() if event.who != episode.duel.control:
                if moved and self._move:
                    self._move.outcome = sentences(self._move.outcome, f"{event.who} takes control")
                else:
                    self._number(Ruling(f"{event.who} takes control"))
            case e.Announced() if event.why == "move" and self._move:
                self._move.outcome = sentences(self._move.outcome, f"The Duel is {event.winner}'s to win")
            case e.ConsequenceNoted():
                if len(step.before.consequences) <= event.number:
                    episode.consequences.add(event.number)
            case e.DuelEnded():
                episode.duel = view.finished[-1]
        if view.duel:
            episode.duel, episode.standings[-1] = view.duel, _standing(view, view.duel)

    def _number(self, beat: Ruling) -> Ruling:
        episode = self.episodes[-1]
        beat.number = len(episode.standings)
        episode.passage.append(beat)
        episode.standings.append(episode.standings[-1])
        return beat


def _standing(view: View, duel: Duel) -> Standing:
    first, second = duel.between
    return Standing((view.drive[first], view.drive[second]), duel.control)


def _character(view: View, duel: Duel, speaker: str | None) -> str:
    """A player with two characters is taken for the one who is duelling."""
    if speaker in view.pcs:
        return str(speaker)
    theirs = [sheet for sheet in view.setup.characters if speaker in (None, sheet.player)]
    if len({sheet.player for sheet in theirs}) != 1:
        return ""
    return max(theirs, key=lambda sheet: sheet.name in duel.between).name


def _declared(made: e.MoveMade) -> str:
    text = f"{made.by}: {made.move}"
    if made.move in FINISHING_MOVES:
        return f"{made.by}'s Finishing Move: {made.move}"
    if made.option:
        return f"{text}, {_PURPOSES[made.option].format(target=made.target)}"
    if made.move in AIMED_MOVES:
        return f"{text}, {AIMED_MOVES[made.move]} {made.target}"
    return f"{text}, with {made.roll.stat}" if made.roll and made.move is Move.TIME_TO_DUEL else text


def _rolled(roll: Roll) -> str:
    spent = f", with {roll.spent} Drive spent" * bool(roll.spent)
    flips = Twist.FLIPS_FATE in ROLLED_MOVES[roll.move].effects(roll.tier)
    return sentences(f"{RESULTS[roll.tier]} ({roll.total}{spent})", "Fate changes sides" * flips)
