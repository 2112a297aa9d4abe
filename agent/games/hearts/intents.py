"""What players can mean in Hearts. Their phrases are in prompts/hearts/phrases.toml."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator

from agent.dialogue.buttons import Button, Listing, choice, literally, menu
from agent.dialogue.buttons import Field as Blank
from agent.dialogue.buttons import Option as Choice
from agent.dialogue.intent import FreeWords, Intent, Mark, Query, Request, Unsigned
from agent.games.hearts import hints, narration, notes
from agent.games.hearts.first_names import on_a_button, shortened
from agent.games.hearts.hints import hint
from agent.games.hearts.who_acts import candidates
from agent.games.shared.story.intents import ASK, PLAYERS, PUT_RIGHT, SETTINGS, STORY, always
from agent.session.transaction import PublicTransaction, Transaction
from rules.game import Form, Verbatim
from rules.hearts import sheet
from rules.hearts.commands import MOVE_OF_KIND
from rules.hearts.moves import ROLLED_MOVES, SPECIAL_MOVES, Move, Option, Stat
from rules.hearts.state import State, View

Play = Transaction[State]
Die = Annotated[int | None, Unsigned("A die")]
Amount = Annotated[int | None, Unsigned("Drive")]
Who = Annotated[str | None, BeforeValidator(lambda who: None if who == "me" else who)]
"""None is the speaker."""
_HINTED = (Option.RESET, Option.DUEL)


def _between_duels(tx: Play) -> bool:
    return tx.state.view.phase == "between" and not notes.floor_holder(tx)


def _in_a_duel(tx: Play) -> bool:
    return bool(tx.state.view.duel or notes.floor_holder(tx))


def _target(tx: Play, form: Form) -> Blank:
    return menu("target", "", {name: on_a_button(str(name), tx.state.view) for name in form.slots["target"]})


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
        shown = isinstance(self, TrapCard) and narration.shows_the_trap(line)
        return shown or (isinstance(self, TrapCard | Special | Finish) and narration.is_told_in(line))


class BasicMove(Declaration):
    """One that everybody has. The rules say which slots it takes."""

    risky: ClassVar[bool] = False  # it could cost the Duel, so each player is warned once

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        move, made = MOVE_OF_KIND[form.kind], cls(by=form.by)
        stat = ROLLED_MOVES[move].stat if move in ROLLED_MOVES else None
        help_ = hint(form.kind, bonus=stat and hints.bonus(tx.state.view, str(form.by), stat))
        if "target" in form.slots:
            yield made.button(move, f"{move}: {{target}}.", _target(tx, form), hint=help_)
        else:
            yield made.button(hints.short(move), move if move.endswith("?") else f"{move}!", hint=help_)


class TimeToDuel(BasicMove):
    needs = "stat"
    stat: Stat | None = None

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        stats = tuple(Choice(stat.value, hints.bonus(tx.state.view, str(form.by), stat), hint(stat)) for stat in Stat)
        says = "Time to Duel, with {stat}."
        yield cls(by=form.by).button(Move.TIME_TO_DUEL, says, Blank("stat", "", stats), hint=hint(form.kind))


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
        options = tuple(
            Choice(str(each), tx.line(f"options.{each}").text, hint(str(each)) if each in _HINTED else "")
            for each in form.slots["option"]
        )
        effects = Blank("option", "", options)
        move = tx.state.view.pcs[str(form.by)].special
        yield cls(by=form.by).button(move, f"{move}: {{option}}.", effects, hint=hint(form.kind))


class Finish(Declaration):
    move: Move | None = None

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        view, by = tx.state.view, str(form.by)
        move = view.pcs[by].finisher
        help_ = hint(form.kind, move=move, bonus=hints.bonus(view, by, Stat(str(ROLLED_MOVES[move].stat))))
        yield cls(by=by).button("Finishing Move", "Finishing move!", hint=help_)


# Dice and Drive


class Dice(Action):
    holds_up_play = True
    first: Die = None
    second: Die = None
    ignored: int | None = None  # a modifier, which we add for ourselves

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        if tx.state.view.setup.dice == "virtual":
            yield Roll(by=form.by).button("Roll", "Roll.")
        else:
            dice = choice("first", "One die", form.slots["first"]), choice("second", "The other", form.slots["second"])
            yield cls(by=form.by).button("I rolled", "I rolled {first} and {second}.", *dice)

    @classmethod
    def foreseen(cls, tx: Play, form: Form) -> Iterator[Self]:
        if tx.state.view.setup.dice != "virtual":
            for first, second in product(form.slots["first"], form.slots["second"]):
                yield cls.model_validate({"by": form.by, "first": first, "second": second})


class Doubles(Action):
    forms, on_a_page = ("dice",), "the two dice"
    first: Die = None


class DiceTotal(Action):
    forms, on_a_page = ("dice",), "the two dice"
    open_ended = True
    total: Die = None


class Roll(Action):
    forms = ("dice",)
    listed = (Listing(SETTINGS, "Roll for me this once", "Roll for me."),)


class Spend(Action):
    holds_up_play = True
    amount: Annotated[int | Literal["all"] | None, Unsigned("Drive")] = None

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        view = tx.state.view
        assert view.duel
        assert view.duel.roll
        amounts = tuple(
            Choice(roll.spent, f"{roll.spent or 'No'} Drive", f"{roll.total}: {hints.result(view, roll)}")
            for roll in hints.spends(view, view.duel.roll)
        )
        yield cls(by=form.by).button("Spend Drive?", "{amount}.", Blank("amount", "", amounts))


class Give(Action):
    holds_up_play = open_ended = True
    target: str | None = None
    amount: Amount = None
    other_target: str | None = None
    other_amount: Amount = None
    each: bool = False

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        amount, to = len(form.slots["amount"]), _target(tx, form)
        yield cls(by=form.by).button(f"Give {amount} Drive to", f"I give {amount} Drive to {{target}}.", to)
        if amount == len(to.options) > 1:
            yield cls(by=form.by, each=True).button("Give 1 to each", "I give one Drive to each.")


# Turns, Duels and scenes


class PassTurn(Action):
    slight = True
    to: str | None = None

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        npc = tx.state.view.npc_duellist
        yield cls(by=form.by).button(
            "End my turn", "I end my turn.", hint=hint(form.kind, npc=npc and on_a_button(npc.name, tx.state.view))
        )

    def is_awaited(self, tx: Play, view: View) -> bool:
        watching = view.duel and set(view.duel.between).isdisjoint(candidates(tx, view))
        return super().is_awaited(tx, view) and not watching


class Done(Action):
    """A speech is over."""

    on_a_page = "Done, or Finish my epilogue, for whoever is speaking"

    def is_awaited(self, tx: Play, view: View) -> bool:
        players = [view.pcs[name].player for name in candidates(tx, view, self.by)]
        leaving = view.setup.practice and not view.duel
        return bool(notes.floor_holder(tx) or notes.epilogue_player(tx) in players or leaving)


class TableCall(Action):
    """One that anyone may make."""

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        duel = tx.state.view.duel
        yield cls().button(cls.label, f"{cls.label}.", hint=hint(form.kind, winner=duel and duel.announced))


class CallDuel(TableCall):
    label = "Call the Duel"


class EndDuel(TableCall):
    label = "End the Duel"


class NextDuel(TableCall):
    label = "Next Duel"


class Rematch(TableCall):
    label = "Rematch"


class Swap(Action):
    open_ended = True
    stat: Stat | None = None
    other_stat: Stat | None = None
    pair: tuple[Stat, Stat] | None = None  # both at one tap

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        stats = tx.state.view.pcs[str(form.by)].stats
        pairs = tuple(
            Choice([*pair], " and ".join(pair), " and ".join(f"{stats.of(stat):+}" for stat in pair))
            for pair in combinations(Stat, 2)
        )
        yield cls(by=form.by).button("Swap two stats", "I swap {pair}.", Blank("pair", "", pairs), look="big")


class ChangeMove(Action):
    move: Move | None = None

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        own, says = tx.state.view.pcs[str(form.by)], f"{literally(form.by)} changes to {{move}}."
        moves = tuple(
            Choice(move, str(move), "Special" if move in SPECIAL_MOVES else "Finishing")
            for move in form.slots["move"]
            if move not in (own.special, own.finisher)
        )
        yield cls(by=form.by).button("Change a move to", says, Blank("move", "", moves), look="big")


class Scene(Action):
    keeps_its_line = slight = True
    on_a_page = "A scene with, between Duels"
    who: str | None = None
    line: Request = ""

    def is_awaited(self, tx: Play, view: View) -> bool:
        return view.phase == "between"

    def is_told_in(self, line: str) -> bool:
        return narration.is_told_in(line)


class OwnScene(Action):
    """One that comes with its place, or with what happens in it."""

    listed = (
        Listing(
            STORY, "Play a scene", "I want a scene: {text}.", {"text": "Who is in it, and where"}, when=_between_duels
        ),
    )
    who: str | None = None
    text: FreeWords = None
    line: Request = ""

    def is_awaited(self, tx: Play, view: View) -> bool:
        return view.phase == "between"


class VoiceNpc(Action):
    describes_someone = True
    listed = (Listing(STORY, "Have the Facilitator play someone", "You play {text}.", {"text": "Who"}),)
    text: FreeWords = None

    def is_awaited(self, tx: Play, view: View) -> bool:
        return tx.addressed


class EndScene(Action):
    on_a_page = "End the scene, for those who are in one"

    def is_awaited(self, tx: Play, view: View) -> bool:
        return view.phase == "between"


class Epilogue(Action):
    on_a_page = "Epilogue, once the last Duel is settled"

    def is_awaited(self, tx: Play, view: View) -> bool:
        return view.phase == "over"


# Answers to our questions, which have no phrases


class Describe(Action):
    on_a_page = "the choices or the blank that its owner is given"
    consequence: int
    what: FreeWords = None


class AgreePrice(Action):
    on_a_page = "the question's Yes"
    consequence: int


class LetGo(Action):
    """The speaker has no use for what is theirs to choose."""

    on_a_page = "Keep my stats, Keep my moves, Ask no price, Leave it unsaid or Play on"


class GoOn(Action):
    """Without another player, whose moment it is."""

    on_a_page = "Go on without them, for as long as they are awaited"


# The table's word


class ChangeToSomeone(Action):
    who: Who = None

    @property
    def seats_needed(self) -> tuple[str | None, ...]:
        return self.by, self.who


def _correction(field: str, label: str, says: str) -> Listing:
    blanks = {"who": "Whose"} if "{who}" in says else {}
    return Listing(PUT_RIGHT, label, says, blanks | {"text": "It should be"}, fixed={"field": field}, when=always)


class Correct(ChangeToSomeone):
    listed = (
        _correction("deck", "Change a deck", "Change {who}'s deck to {text}."),
        _correction("favourite_card", "Change a favourite card", "Change {who}'s favourite card to {text}."),
        _correction("prize", "Change the prize", "Change the prize to {text}."),
    )
    field: Verbatim
    text: FreeWords = None


class Flavour(ChangeToSomeone):
    """The answer to a question from the sheet that was put off until it mattered."""

    on_a_page = "Answer, or Skip the question"
    field: Verbatim
    text: FreeWords = None
    picked: Mark = False  # out of a line, so that the text is the answer alone


class SetDrive(ChangeToSomeone):
    listed = (Listing(PUT_RIGHT, "Set Drive", "Set {who}'s Drive to {amount}.", {"who": "Whose", "amount": "Drive"}),)
    needs = "amount"
    amount: Amount = None


class Leave(ChangeToSomeone):
    listed = (Listing(PLAYERS, "Someone is leaving", "{who} leaves the game.", {"who": "Who"}, when=always),)
    weighty = True


class SetControl(Action):
    listed = (Listing(PUT_RIGHT, "Give control to", "Give control to {who}.", {"who": "Who"}),)
    for_the_table = True
    who: Who = None


class SetTalk(Action):
    listed = (
        Listing(SETTINGS, "Talk less", fixed={"step": -1}, when=lambda tx: tx.view.setup.talk != "quiet"),
        Listing(SETTINGS, "Talk more", fixed={"step": 1}, when=lambda tx: tx.view.setup.talk != "chatty"),
    )
    step: int


class UseDice(Action):
    listed = (
        Listing(SETTINGS, "Use real dice", fixed={"dice": "physical"}, when=lambda tx: tx.view.setup.dice == "virtual"),
        Listing(SETTINGS, "Roll for us", fixed={"dice": "virtual"}, when=lambda tx: tx.view.setup.dice == "physical"),
    )
    dice: sheet.Dice


class Join(Action):
    listed = (
        Listing(PLAYERS, "Someone is joining", "{text} joins the game.", {"text": "Their name"}, fixed={"exact": True}),
    )
    weighty = True
    text: FreeWords = None
    oneself: bool = False
    exact: Mark = False  # it is the name alone, as it was typed


class MakeOwn(Action):
    """A latecomer's form."""

    on_a_page = "the form that a latecomer has until their first move"
    name: FreeWords = None
    pronouns: FreeWords = None
    deck: FreeWords = None
    favourite_card: FreeWords = None
    stat0: Stat | None = None
    special: Move | None = None
    finisher: Move | None = None


# Only while setting up


class Meant(Intent):
    on_a_page = "the set-up form, whose answers can be changed"
    text: FreeWords = None


class Redeal(Intent):
    on_a_page = "the set-up form, where whatever is left blank is dealt"
    field: Literal["world"] | None = None
    who: str | None = None
    whose: FreeWords = None  # `who`, as it was said


# The notes that spectators would keep


class FieldNote(Intent):
    who: str | None = None
    text: FreeWords = None

    @property
    def seats_needed(self) -> tuple[str | None, ...]:
        return self.by, self.who


class FieldAdd(FieldNote):
    listed = (
        Listing(PUT_RIGHT, "Add a card to the field", "Add {text} to {who}'s side.", {"who": "Whose", "text": "Card"}),
    )


class FieldRemove(FieldNote):
    listed = (Listing(PUT_RIGHT, "Take a card off the field", "Remove {text} from the field.", {"text": "Card"}),)


class SetLife(FieldNote):
    listed = (
        Listing(PUT_RIGHT, "Set life points", "Set {who}'s life points to {text}.", {"who": "Whose", "text": "Points"}),
    )
    how: notes.LifeEffect = "set"


# Questions


class QueryAbout(Query):
    who: Who = None


class Drive(QueryAbout):
    listed = (Listing(ASK, "How much Drive has everyone?", fixed={"everyone": True}, when=always),)
    everyone: bool = False


class Odds(QueryAbout):
    listed = (Listing(ASK, "What are my odds?", when=_in_a_duel),)
    out_of_character = True
    stat: Stat | None = None
    topic: str | None = None


class Sheet(QueryAbout):
    listed = (Listing(ASK, "Who is this character?", "Who is {who}?", {"who": "Who"}, when=always),)
    out_of_character = True


class Detail(QueryAbout):
    listed = (Listing(ASK, "What is the prize?", fixed={"field": "prize"}, when=always),)
    about_us = True
    field: Verbatim


class Explain(QueryAbout):
    listed = (Listing(ASK, "How do we play?", fixed={"topic": "game"}, when=always),)
    topic: str
    text: FreeWords = None


class Field(QueryAbout):
    listed = (Listing(ASK, "What is on the field?", when=_in_a_duel),)
    about_us = True


class Cast(Query):
    listed = (Listing(ASK, "Who is playing whom?", when=always),)


class Idea(Query):
    listed = (Listing(STORY, "Give me an idea", when=always),)
    about_us = True
    text: FreeWords = None  # whom or what it is for


class DuelsLeft(Query):
    listed = (Listing(ASK, "How many Duels are left?", when=always),)
    about_us = True


class WhoWins(Query):
    listed = (Listing(ASK, "Who is going to win?", when=_in_a_duel),)
    about_us = True


class Story(Query):
    listed = (Listing(STORY, "What has happened so far?", when=always),)
    about_us = True
