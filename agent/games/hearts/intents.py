"""What players can mean in Hearts. Their phrases are in prompts/hearts/phrases.toml."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator

from agent.dialogue.buttons import Button, choice, literally, menu
from agent.dialogue.intent import FreeWords, Intent, Mark, Query, Request, Unsigned
from agent.games.hearts import narration, notes
from agent.games.hearts.first_names import shortened
from agent.games.hearts.who_acts import candidates
from agent.session.transaction import PublicTransaction, Transaction
from rules.game import Form, Verbatim
from rules.hearts import sheet
from rules.hearts.commands import MOVE_OF_KIND
from rules.hearts.moves import ROLLED_MOVES, SPECIAL_COST, TRAP_COST, Move, Option, Stat
from rules.hearts.state import State, View

Play = Transaction[State]
Die = Annotated[int | None, Unsigned("A die")]
Amount = Annotated[int | None, Unsigned("Drive")]
Who = Annotated[str | None, BeforeValidator(lambda who: None if who == "me" else who)]
"""None is the speaker."""


class Action(Intent):
    """Something that moves play on."""

    def is_awaited(self, tx: Play, view: View) -> bool:
        speakers = None, *candidates(tx, view, self.by)
        return any(form.kind in self.forms and form.by in speakers for form in tx.legal)

    def paraphrase(self, tx: PublicTransaction) -> str:
        words = super().paraphrase(tx)
        return shortened(words, tx.view) if isinstance(tx, Transaction) else words


# Moves


class Declaration(Action):
    narrated: bool = False  # it was spotted in narration, so needn't be described again

    def is_told_in(self, line: str) -> bool:
        return isinstance(self, TrapCard | Special | Finish) and narration.is_told_in(line)


class BasicMove(Declaration):
    """One that everybody has. The rules say which slots it takes."""

    risky: ClassVar[bool] = False  # it could cost the Duel, so each player is warned once

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        move, made = MOVE_OF_KIND[form.kind], cls(by=form.by)
        hint = f"Roll {ROLLED_MOVES[move].stat}" if move in ROLLED_MOVES else f"Costs {TRAP_COST} Drive"
        if "target" in form.slots:
            yield made.button(move, f"{move}: {{target}}.", choice("target", "", form.slots["target"]), hint=hint)
        else:
            yield made.button(move, move if move.endswith("?") else f"{move}!", hint=hint)


class TimeToDuel(BasicMove):
    needs = "stat"
    stat: Stat | None = None

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        stats = {stat.value: f"{stat} {tx.state.view.pcs[str(form.by)].stats.of(stat):+}" for stat in Stat}
        yield cls(by=form.by).button(Move.TIME_TO_DUEL, "Time to Duel, with {stat}.", menu("stat", "", stats))


class TrapCard(BasicMove): ...


class Exodia(BasicMove):
    risky = True
    whose: str | None = None  # it may be named, but is always the opponent


class EarthToJoey(BasicMove):
    needs = "target"
    target: str | None = None


class Worst(BasicMove):
    risky = True


class AnotherFailure(BasicMove):
    needs = "target"
    target: str | None = None


class YourPlan(BasicMove):
    whose: str | None = None  # only for colour


class Special(Declaration):
    needs = "option"
    move: Move | None = None
    option: Option | None = None
    target: str | None = None
    whose: str | None = None
    what: FreeWords = None

    def paraphrase(self, tx: PublicTransaction) -> str:
        effect = f" to {tx.part(f'options.{self.option}')}" if self.option else ""
        return super().paraphrase(tx) + effect + (f" on {self.target}" if self.move and self.target else "")

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        effects = menu("option", "", {str(each): tx.line(f"options.{each}").text for each in form.slots["option"]})
        move = tx.state.view.pcs[str(form.by)].special
        yield cls(by=form.by).button(move, f"{move}: {{option}}.", effects, hint=f"Costs {SPECIAL_COST} Drive")


class Finish(Declaration):
    move: Move | None = None

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        move = tx.state.view.pcs[str(form.by)].finisher
        yield cls(by=form.by).button(move, "Finishing move!", look="big", hint="Your Finishing Move")


# Dice and Drive


class Dice(Action):
    holds_up_play = True
    first: Die = None
    second: Die = None
    ignored: int | None = None  # a modifier, which we add for ourselves

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        if tx.state.view.setup.dice == "virtual":
            yield Roll(by=form.by).button("Roll", "Roll.", look="big")
        else:
            dice = choice("first", "One die", form.slots["first"]), choice("second", "The other", form.slots["second"])
            yield cls(by=form.by).button("I rolled", "I rolled {first} and {second}.", *dice)

    @classmethod
    def foreseen(cls, tx: Play, form: Form) -> Iterator[Self]:
        if tx.state.view.setup.dice != "virtual":
            for first, second in product(form.slots["first"], form.slots["second"]):
                yield cls.model_validate({"by": form.by, "first": first, "second": second})


class Doubles(Action):
    forms = ("dice",)
    first: Die = None


class DiceTotal(Action):
    forms = ("dice",)
    open_ended = True
    total: Die = None


class Roll(Action):
    forms = ("dice",)


class Spend(Action):
    holds_up_play = True
    amount: Annotated[int | Literal["all"] | None, Unsigned("Drive")] = None

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        amounts = {each: f"{each or 'No'} Drive" for each in form.slots["amount"]}
        yield cls(by=form.by).button("Spend Drive?", "{amount}.", menu("amount", "", amounts))


class Give(Action):
    holds_up_play = open_ended = True
    target: str | None = None
    amount: Amount = None
    other_target: str | None = None
    other_amount: Amount = None
    each: bool = False

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        fields = choice("target", "To", form.slots["target"]), choice("amount", "How much", form.slots["amount"])
        yield cls(by=form.by).button("Give Drive", "I give {amount} Drive to {target}.", *fields)


# Turns, Duels and scenes


class PassTurn(Action):
    label, slight = "Your move", True
    to: str | None = None

    def is_awaited(self, tx: Play, view: View) -> bool:
        watching = view.duel and set(view.duel.between).isdisjoint(candidates(tx, view))
        return super().is_awaited(tx, view) and not watching


class Done(Action):
    """A speech is over."""

    def is_awaited(self, tx: Play, view: View) -> bool:
        players = [view.pcs[name].player for name in candidates(tx, view, self.by)]
        leaving = view.setup.practice and not view.duel
        return bool(notes.floor_holder(tx) or notes.epilogue_player(tx) in players or leaving)


class CallDuel(Action):
    label = "Call the Duel"


class EndDuel(Action):
    label, look = "End the Duel", "big"


class NextDuel(Action):
    label, look = "Next Duel", "big"


class Rematch(Action):
    label = "Rematch"


class Swap(Action):
    open_ended = True
    stat: Stat | None = None
    other_stat: Stat | None = None

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        fields = choice("stat", "This stat", Stat), choice("other_stat", "With this one", Stat)
        yield cls(by=form.by).button("Swap two stats", "I swap {stat} and {other_stat}.", *fields, look="minor")


class ChangeMove(Action):
    move: Move | None = None

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        says, moves = f"{literally(form.by)} changes to {{move}}.", choice("move", "", form.slots["move"])
        yield cls(by=form.by).button("Change a move", says, moves, look="minor")


class Scene(Action):
    keeps_its_line = slight = True
    who: str | None = None
    line: Request = ""

    def is_awaited(self, tx: Play, view: View) -> bool:
        return view.phase == "between"

    def is_told_in(self, line: str) -> bool:
        return narration.is_told_in(line)


class OwnScene(Action):
    """One that comes with its place, or with what happens in it."""

    who: str | None = None
    text: FreeWords = None
    line: Request = ""

    def is_awaited(self, tx: Play, view: View) -> bool:
        return view.phase == "between"


class VoiceNpc(Action):
    describes_someone = True
    text: FreeWords = None

    def is_awaited(self, tx: Play, view: View) -> bool:
        return tx.addressed


class EndScene(Action):
    def is_awaited(self, tx: Play, view: View) -> bool:
        return view.phase == "between"


class Epilogue(Action):
    def is_awaited(self, tx: Play, view: View) -> bool:
        return view.phase == "over"


# Answers to our questions, which have no phrases


class Describe(Action):
    consequence: int
    what: FreeWords = None


class AgreePrice(Action):
    consequence: int


# The table's word


class ChangeToSomeone(Action):
    who: Who = None

    @property
    def seats_needed(self) -> tuple[str | None, ...]:
        return self.by, self.who


class Correct(ChangeToSomeone):
    field: Verbatim
    text: FreeWords = None


class Flavour(ChangeToSomeone):
    """The answer to a question from the sheet that was put off until it mattered."""

    field: Verbatim
    text: FreeWords = None
    picked: Mark = False  # out of a line, so that the text is the answer alone


class SetDrive(ChangeToSomeone):
    needs = "amount"
    amount: Amount = None


class Leave(ChangeToSomeone):
    weighty = True


class SetControl(Action):
    for_the_table = True
    who: Who = None


class SetTalk(Action):
    step: int


class UseDice(Action):
    dice: sheet.Dice


class Join(Action):
    weighty = True
    text: FreeWords = None
    oneself: bool = False


# Only while setting up


class Meant(Intent):
    text: FreeWords = None


class Redeal(Intent):
    field: Literal["world"] | None = None
    who: str | None = None
    whose: FreeWords = None  # `who`, as it was said


# The notes that spectators would keep


class FieldNote(Intent):
    who: str | None = None
    text: FreeWords = None


class FieldAdd(FieldNote): ...


class FieldRemove(FieldNote): ...


class SetLife(FieldNote):
    how: notes.LifeEffect = "set"


# Questions


class QueryAbout(Query):
    who: Who = None


class Drive(QueryAbout):
    everyone: bool = False


class Odds(QueryAbout):
    out_of_character = True
    stat: Stat | None = None
    topic: str | None = None


class Sheet(QueryAbout):
    out_of_character = True


class Detail(QueryAbout):
    about_us = True
    field: Verbatim


class Explain(QueryAbout):
    topic: str
    text: FreeWords = None


class Field(QueryAbout):
    about_us = True


class Cast(Query): ...


class Idea(Query):
    about_us = True
    text: FreeWords = None  # whom or what it is for


class DuelsLeft(Query):
    about_us = True


class WhoWins(Query):
    about_us = True


class Story(Query):
    about_us = True
