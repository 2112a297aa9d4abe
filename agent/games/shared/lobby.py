"""Setting up on the pages: players take seats, each sends a form of their own, and the table's form starts play."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from agent.dialogue.buttons import Button, Field, Look, choice, literally
from agent.dialogue.intent import Handler, Intent, handler
from agent.games.shared import roster, safety
from agent.games.shared.progress import P
from agent.games.shared.setup_form import Filling, Page
from agent.games.shared.setup_intents import (
    FillIn,
    PutOffStart,
    RemovePlayer,
    RenamePlayer,
    ReopenSheet,
    SendSheet,
    StopWaiting,
    TakeSeat,
)
from agent.language.names import bare
from agent.refusals import Cause, FieldFaults
from agent.session.memory import DICTATED
from agent.session.transaction import PublicTransaction, Transaction
from agent.storage.entries import Line
from rules.game import Refused, listed

if TYPE_CHECKING:
    from agent.games.shared.interview import Interview

_FIRST = "Before you start"
_NAME_SLOTS = ("name", "second_name", "third_name")
_NAME_LABELS = ("Your name", "Second player", "Third player")
# It goes the way of a typed line, which keeps a topic without the name of whoever gave it.
_TOPIC = Button(
    "Keep a topic out",
    "Facilitator, add {topic} to the topics to avoid.",
    fields=(Field("topic", "A topic that you want left out", hint="Nobody is told who asked."),),
)


class Place(NamedTuple):
    """A player, as the lobby shows them."""

    name: str
    ready: bool
    about: str  # their character, so far
    holding: bool = False  # play will begin once they are ready


class Lobby(Generic[P]):
    def __init__(self, interview: "Interview[P]") -> None:
        self._interview, self._forms = interview, interview.forms

    @property
    def handlers(self) -> tuple[Handler, ...]:
        return self.seat, self.rename, self.remove, self.send, self.reopen, self.start, self.stop_waiting, self.put_off

    def places(self, tx: PublicTransaction) -> list[Place]:
        now = self._interview.progress(tx)
        unready, about = self._unready(now), self._forms.about
        return [Place(it, it not in unready, about(now, it), now.starting and it in unready) for it in now.people]

    def _unready(self, now: P) -> list[str]:
        return [name for name in now.people if name not in now.ready and self._forms.has_sheets(now)]

    def typing(self, tx: PublicTransaction, now: P) -> list[str]:
        """Those who have a form open on their phone."""
        return [name for name in self._unready(now) if name in tx.setting.phones]

    def last_call(self, tx: PublicTransaction) -> Line:
        now = self._interview.progress(tx)
        waiting = self._unready(now) if now.starting else []
        return tx.line("ask_start_anyway", names=listed(waiting)) if waiting else tx.line("ask_start")

    # The buttons

    def buttons(self, tx: PublicTransaction, player: str | None) -> Iterator[Button]:
        now = self._interview.progress(tx)
        if player is None:
            yield from self._table_buttons(tx, now)
        elif player in now.people:
            if player in self._unready(now):
                yield _form(SendSheet(by=player), f"{literally(player)} is ready.", self._forms.sheet(tx, now, player))
            elif self._forms.has_sheets(now):
                yield ReopenSheet(by=player).button(ReopenSheet.label, f"{literally(player)} is not ready yet.")
            if _has_topics(now) and player in tx.setting.phones:
                yield _TOPIC

    def _table_buttons(self, tx: PublicTransaction, now: P) -> Iterator[Button]:
        if now.gathering and now.starting and (waiting := self._unready(now)):
            hint = f"Whatever {listed(waiting)} {'have' if waiting[1:] else 'has'} not sent is left out."
            yield StopWaiting().button(StopWaiting.label, "Start without waiting.", hint=hint)
            yield PutOffStart().button(PutOffStart.label, "Don't start yet.")
            return
        if len(now.people) < self._room(now):
            look: Look = "minor" if self._asks_for_a_name(now) else "plain"
            yield TakeSeat().button(TakeSeat.label, "{name} joins.", Field("name", "Player's name"), look=look)
        page = self._forms.table(tx, now)
        first = self._name_boxes(now)
        if _has_topics(now):
            hint = f"So far: {listed(tx.avoid)}." if tx.avoid else "Anyone may name some. No reason is asked."
            first.append(Field("avoid", "Topics to keep out of the story", least=0, group=_FIRST, hint=hint))
        yield _form(FillIn(), "Start.", page._replace(fields=[*first, *page.fields]))
        if now.people:
            who = choice("who", "Who", now.people)
            rename = RenamePlayer().button(RenamePlayer.label, "{who} is {name}.", who, Field("name", "New name"))
            remove = RemovePlayer().button(RemovePlayer.label, "{who} is not playing.", who)
            yield from (replace(each, look="minor") for each in (rename, remove))

    def _asks_for_a_name(self, now: P) -> bool:
        return self._forms.is_practice(now) and not self._forms.can_start(now)

    def _name_boxes(self, now: P) -> list[Field]:
        """One for each free seat of a practice. The last goes first, so that a name typed in the first one stays."""
        if not (self._asks_for_a_name(now) or (self._forms.is_practice(now) and now.people)):
            return []
        labels = _NAME_LABELS[len(now.people) : self._room(now)]
        return [
            Field(slot, label, least=0, group=_FIRST, hint="" if label == _NAME_LABELS[0] else "If there is one.")
            for slot, label in zip(_NAME_SLOTS, labels, strict=False)
        ]

    # The seats

    def _with_names_typed(self, tx: PublicTransaction, now: P, form: Filling) -> P:
        seated = [bare(name) for name in now.people]  # They may have joined since their name was typed.
        for slot in (box.slot for box in self._name_boxes(now)):
            if bare(form.get(slot) or "") not in seated and (name := self._name(now, form, slot=slot)):
                now = self._with_player(tx, now, name).but(ready=(*now.ready, name))
        if self._asks_for_a_name(now):
            form.fault("name", "Type your name to start.")
        return now

    def _room(self, now: P) -> int:
        limits = self._interview.question("players").roster
        assert limits
        return self._forms.room(now) or limits.most

    def _name(self, now: P, form: Filling, instead_of: str | None = None, slot: str = "name") -> str | None:
        def free(typed: str) -> str:
            name, characters = roster.typed_name(typed), self._forms.characters(now)
            others = [each for each, player in characters.items() if player != (instead_of or name)]
            roster.check_free(name, _without(now.people, instead_of), others)
            return name

        return form.words(slot, free)

    def _needed_name(self, now: P, form: Filling, instead_of: str | None = None) -> str:
        if not (name := self._name(now, form, instead_of)):
            raise FieldFaults(form.faults or {"name": "Type a name."})
        return name

    def _with_player(self, tx: PublicTransaction, now: P, name: str) -> P:
        more = now.more_coming or not now.people
        return self._forms.seated(tx, now, [*now.people, name]).but(more_coming=more)

    @handler
    def seat(self, tx: Transaction[Any], view: object, intent: TakeSeat) -> None:
        now = self._interview.progress(tx)
        if len(now.people) >= (room := self._room(now)):
            what = "A practice" if self._forms.is_practice(now) else "This game"
            raise FieldFaults({"name": f"The table is full. {what} has room for {room} players."})
        name = self._needed_name(now, Filling({"name": intent.name}))
        tx.say("players", names=name)
        self._interview.go_on_quietly(tx, self._with_player(tx, now, name))

    @handler
    def rename(self, tx: Transaction[Any], view: object, intent: RenamePlayer) -> None:
        now = self._at_the_table(tx, intent.who)
        name = self._needed_name(now, form := Filling({"name": intent.name}), intent.who)
        with form.beside("name"):
            now = now.renamed(intent.who, name)
        form.check()
        self._interview.go_on_quietly(tx, now)

    @handler
    def remove(self, tx: Transaction[Any], view: object, intent: RemovePlayer) -> None:
        now = self._at_the_table(tx, intent.who)
        tx.say("unseated", names=intent.who)
        now = self._forms.seated(tx, now, _without(now.people, intent.who))
        now = now.but(ready=_without(now.ready, intent.who), more_coming=now.more_coming and bool(now.people))
        self._interview.go_on_quietly(tx, now.but(starting=False))

    def _at_the_table(self, tx: PublicTransaction, player: str | None) -> P:
        if player not in (now := self._interview.progress(tx)).people:
            raise Refused("Nobody at the table has that name.", Cause.NO_SUCH_THING)
        return now

    # The forms

    @handler
    def send(self, tx: Transaction[Any], view: object, intent: SendSheet) -> None:
        now, player, form = self._at_the_table(tx, intent.by), str(intent.by), Filling(intent.answers)
        now = self._forms.read_sheet(tx, now, player, form)
        _accept(tx, form)
        now = now.but(ready=(*_without(now.ready, player), player))
        if now.starting and not self._unready(now):
            self._interview.go_on(tx, self.started(tx, now))
        else:
            self._interview.go_on_quietly(tx, now)

    @handler
    def reopen(self, tx: Transaction[Any], view: object, intent: ReopenSheet) -> None:
        now = self._at_the_table(tx, intent.by)
        self._interview.go_on_quietly(tx, now.but(ready=_without(now.ready, intent.by), talking=False))

    @handler
    def start(self, tx: Transaction[Any], view: object, intent: FillIn) -> None:
        now, form = self._interview.progress(tx), Filling(intent.answers)
        if _has_topics(now):  # First, since nothing that is dealt may touch them.
            now = now.drafting(avoid=safety.add_from_form(tx, form.get("avoid") or ""))
        now = self._forms.read_table(tx, self._with_names_typed(tx, now, form), form)
        _accept(tx, form)
        if waiting := self._unready(now):
            tx.say("waiting_for_forms", names=listed(waiting))
            if phoneless := [name for name in waiting if name not in tx.setting.phones]:
                tx.say("forms_on_the_board", names=listed(phoneless))
            self._interview.go_on_quietly(tx, self.started(tx, now, waiting))
        else:
            self._interview.go_on(tx, self.started(tx, now))

    @handler
    def stop_waiting(self, tx: Transaction[Any], view: object, intent: StopWaiting) -> None:
        self._interview.go_on(tx, self.started(tx, self._interview.progress(tx)))

    @handler
    def put_off(self, tx: Transaction[Any], view: object, intent: PutOffStart) -> None:
        self._interview.go_on_quietly(tx, self._interview.progress(tx).but(starting=False, talking=False))

    def started(self, tx: PublicTransaction, now: P, waiting_for: Sequence[str] = ()) -> P:
        """Ready for play, unless there is someone to wait for."""
        if not self._forms.can_start(now):
            raise Refused("Nobody has joined yet. Add a player first.", Cause.INCOMPLETE)
        if waiting_for:
            return now.but(starting=True)
        now = now.drafting(avoid=tx.avoid) if _has_topics(now) else now
        now = self._forms.completed(tx, now.expecting_topics(more=False))
        return now.but(starting=True, gathering=False, guided=False, more_coming=False, conferring=False)


def _form(intent: Intent, says: str, page: Page) -> Button:
    button = intent.button(page.label or intent.label, says, *page.fields, look="form", hint=page.hint)
    return replace(button, title=page.title)


def _accept(tx: PublicTransaction, form: Filling) -> None:
    form.check()
    if form.own_words:  # They are in no heard line, where the X-card would look for them.
        DICTATED.put(tx.gist, tuple(form.own_words))


def _has_topics(now: P) -> bool:
    return "avoid" in type(now.draft).model_fields


def _without(names: Sequence[str], name: str | None) -> tuple[str, ...]:
    return tuple(each for each in names if each != name)
