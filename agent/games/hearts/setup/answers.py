"""Answers that were picked out of a line: several at once, out of turn, or in place of earlier ones."""

from functools import partial

from agent.dialogue.common_intents import Chatter, OtherRequest
from agent.dialogue.intent import Intent, handler
from agent.games.hearts import intents as i
from agent.games.hearts import wording
from agent.games.hearts.card_names import summoned_cards
from agent.games.hearts.intents import Play
from agent.games.hearts.setup import corrections, expected, fields, interview, nicknames, opponent, stock
from agent.games.hearts.setup.draft import TIES, DraftWorld, Progress
from agent.games.hearts.setup.interview import INTERVIEW
from agent.games.hearts.setup.people import introduced_in
from agent.games.shared.interview import Ask, Given
from agent.games.shared.setup_intents import Choose, Recall, Tell, Unplaced, Value
from agent.games.shared.setup_reading import Reply
from agent.language import dictation
from agent.language.values import read_value
from agent.language.words import contains, texts
from agent.refusals import Cause, NotAnAnswer
from prompts import load
from rules.game import Refused
from rules.hearts.state import View

# At these questions "the name" is the game's or the tournament's, unless it is someone's.
_NAMED = {"card_game": "card_game", "venue": "card_game", "tournament": "tournament", "organiser": "tournament"}
_MIDDLE = frozenset({"second", "third"})
_OWNERS = frozenset({"my", "mine", "i", "me", "he", "his", "she", "her", "character", "duellist"})


@handler
def tell(tx: Play, view: View, intent: Tell) -> None:
    said = {each.slot: each.text for each in intent.values}
    now = INTERVIEW.progress(tx)
    if now.practice and "," not in said.get("players", ","):  # Nobody is asked their own name here.
        said = {"name": said.pop("players")} | said
    if opponent.is_solo_duel(now) and "rivals" in said:
        said = {"opponent": said.pop("rivals")} | said
    if said.keys() & {"best", "worst"}:
        if intent.correcting and not _MIDDLE.isdisjoint(texts(intent.line)):  # Only the ends can be moved alone.
            raise Refused(tx.line("rank_again").text, Cause.INCOMPLETE)
        said["stats"] = fields.ranking(said.pop("best", ""), said.pop("worst", ""), intent.line)
    intent = intent.but(values=tuple(Value(slot=slot, text=text) for slot, text in said.items()))
    INTERVIEW.take(tx, intent, partial(_take, tx, intent, INTERVIEW.pending(now)))


def _take(tx: Play, intent: Tell, asked: Ask, now: Progress, value: Value) -> Progress:
    field, text = value.slot, value.text
    if field in opponent.SLOTS:
        return opponent.take(tx, now, value)
    if field == "same_person":
        return nicknames.merged(tx, now, text)
    if field in ("choice", "unread"):  # What was said to the open question, beside an opponent or a place.
        return _beside(tx, now, asked, value)
    if field == "name" and asked.question in _NAMED and not intent.whose and _OWNERS.isdisjoint(texts(intent.line)):
        field = _NAMED[asked.question]
    if field == "last":
        if not now.last_asked or _is_on_a_sheet(now, text):
            raise Refused(tx.line("which_answer").text, Cause.INCOMPLETE)
        field, seat = now.last_asked
    else:
        seat = -1 if field in DraftWorld.model_fields else _seat(tx, now, intent, asked, value)
    if not intent.correcting and _says_again(now, text) and field not in TIES:
        raise NotAnAnswer("")
    in_turn = seat == asked.seat and _written(now, field, seat) is None
    in_turn &= field == asked.question or field in expected.BY_QUESTION[asked.question].slots
    in_turn |= asked.question == "ready_made" and field in ("name", "deck", "favourite_card") and not intent.correcting
    if asked.question == "ready_made" and now.draft.characters[seat].is_blank and seat >= 0:
        ready_made = [str(each.name) for each in stock.free_characters(tx, now)]
        if field == "name" and dictation.sounds_like(text, ready_made):
            return interview.ready_made(tx, now, Given(asked.question, seat, text.split()[0]))
        now = now.but(own=(*now.own, seat), offered=0)
    if field == "organiser":
        text = introduced_in(intent.line, text, [each.text for each in intent.values if each != value])
    now = _write(tx, now, Given(field, seat, text, picked=True), intent, in_turn).but(last_asked=(field, seat))
    beside_a_name = field in ("name", "pronouns")
    return nicknames.given(now, seat, intent.line, [each.text for each in intent.values]) if beside_a_name else now


def _beside(tx: Play, now: Progress, asked: Ask, value: Value) -> Progress:
    question, choice = INTERVIEW.question(asked.question), value.text * (value.slot == "choice")
    if not choice and set(texts(value.text)) & set(load("hearts/setup_phrases")["keywords"]["ready_made"]["yes"]):
        choice = "yes"
    try:
        return question.step(choice)(tx, now, Given(asked.question, asked.seat, "" if choice else value.text, choice))
    except Refused:
        return now  # The question is put again.


def _write(tx: Play, now: Progress, answer: Given, intent: Tell, in_turn: bool) -> Progress:
    field, seat, text = answer.question, answer.seat, answer.text
    if field in TIES:
        return interview.with_ties(tx, now, answer, dictation.items(text), intent.line)
    if field == "stats" and in_turn:
        return interview.rank(tx, now, answer)
    if field == "stats":
        stats = fields.restacked(now.draft.characters[seat].stats, text, now.vocabulary)
        tx.say("read_back", answer=wording.stats(stats))
        return now.character(seat, stats=stats)
    value = fields.value(field, text, now.vocabulary, picked=True)
    if field == "name" and (old := now.draft.characters[seat].name):
        INTERVIEW.say_renamed(tx, now, old, value)
        return now.renamed(old, value)
    with_card = any(each.slot == "favourite_card" for each in intent.values)
    echoed = field == "deck" and not with_card and _written(now, "favourite_card", seat) is None
    if not in_turn:
        character = now.draft.characters[seat] if seat >= 0 else None
        whose = character and (character.name or character.player)
        tx.say("noted_for" if whose else "noted_as", whose=whose, what=tx.part(f"fields.{field}"), answer=value)
    elif field != "name" and not echoed and _is_news(tx, value, intent):  # The next question has those in it.
        tx.say("read_back", answer=value)
    return interview.with_value(tx, now, answer, value)


def _is_news(tx: Play, value: str, intent: Tell) -> bool:
    """What went to another answer in the same line wasn't left out."""
    line = intent.line
    for other in intent.values:
        line = line if contains(other.text, value) else line.replace(other.text, "")
    return interview.is_news(tx, value, line)


def _written(now: Progress, field: str, seat: int) -> object:
    return getattr(now.draft.characters[seat] if seat >= 0 else now.draft.world, field)


def _is_on_a_sheet(now: Progress, text: str) -> bool:
    """Then it is what they want changed, and not what they want."""
    written = (value for each in (now.draft.world, *now.draft.characters) for _, value in each)
    return any(isinstance(value, str) and texts(value) == texts(text) for value in written)


def _says_again(now: Progress, text: str) -> bool:
    """Someone who likes an answer often repeats it."""
    last = _written(now, *now.last_asked) if now.last_asked and now.last_asked[0] not in fields.MOVES else None
    return isinstance(last, str) and texts(last) == texts(text)


def _seat(tx: Play, now: Progress, intent: Tell, asked: Ask, value: Value) -> int:
    """Whose sheet it is for: the one that was named, or else the speaker's, or else the one in hand."""
    characters, speaker = now.draft.characters, tx.heard and tx.heard.speaker
    if not characters:
        raise NotAnAnswer(tx.line("players_first").text)
    named = corrections.named(now, intent.whose)
    if not named and value.slot == "name" and intent.correcting:
        named = next((each.name for each in characters if set(texts(each.name or "")) & set(texts(value.text))), None)
    seats = [seat for seat, each in enumerate(characters) if named and named in (each.name, each.player)]
    if not seats and named:
        raise Refused(tx.line("no_sheet", name=named).text, Cause.NO_SUCH_THING)
    if not seats and not intent.correcting and asked.seat >= 0 and (tx.addressed or not speaker):
        return asked.seat
    seats = seats or [seat for seat, each in enumerate(characters) if speaker and each.player == speaker]
    if intent.correcting:
        seats = seats or list(range(len(characters)))
        seats = [seat for seat in seats if _written(now, value.slot, seat) is not None] or seats
    latest = now.last_asked[1] if now.last_asked else -1
    for seat in (latest, asked.seat) if intent.correcting else (asked.seat, latest):
        if seat in seats:
            return seat
    if len(seats) == 1 or len(characters) == 1:
        return seats[0] if seats else 0
    if earlier := [seat for seat in seats if seat < asked.seat]:
        return earlier[-1]
    raise Refused(tx.line("say_whose", name=characters[0].name or characters[0].player).text, Cause.INCOMPLETE)


@handler
def recall(tx: Play, view: View, intent: Recall) -> None:
    now = INTERVIEW.progress(tx)
    who, words = corrections.named(now, intent.whose), " ".join(texts(intent.about or ""))
    found = (
        read_value(said, values, now.vocabulary)
        for said in (words, *words.split())
        for values in ("world", "sheet", "sheet_move")
        if len(said) > len("the")
    )
    if (field := next(filter(None, found), "name")) != "name":
        corrections.read_back(tx, view, i.Sheet(who=who) if field == "stats" else i.Detail(field=field, who=who))
        return
    named = [each for each in now.draft.characters if each.name]
    who = who or (tx.heard.speaker if tx.heard else None)
    characters = [each for each in named if who in (each.name, each.player)] or named
    for each in characters:
        occasion = "introduction" if each.look and each.deck else "introduction_plain" if each.deck else "named"
        tx.say(occasion, player=each.player or each.name, name=each.name, look=each.look, deck=each.deck)
    for key, answer in now.draft.world:
        if answer and not characters:
            tx.say("noted_as", what=tx.part(f"fields.{key}"), answer=answer)
    if not tx.reply:
        tx.say("nothing_settled")
    INTERVIEW.ask_or_begin(tx)


def flavour_in(tx: Play, asked: i.Flavour, words: str) -> Intent:
    """In play, where much of what is said has nothing to do with our question."""
    if tx.view.duel and texts(words)[:1] == ("i",) and asked.field == "look" and any(summoned_cards(words)):
        # They have passed the question over, and are playing.
        return Chatter()
    meant = Reply(tx, words, expected.in_play(asked.field), [*tx.view.seats, *tx.view.cast]).intent()
    if isinstance(meant, Tell) and (said := [each.text for each in meant.values if each.slot == asked.field]):
        return asked.but(text=said[0], picked=True)
    if meant == Choose(choice="skip"):
        return asked.but(picked=True)
    return Chatter() if isinstance(meant, Chatter | Unplaced) else OtherRequest()
