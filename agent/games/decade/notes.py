"""What the Facilitator remembers, beside the rules' state."""

from agent.games.decade.facts import Kind
from agent.session.memory import DraftGist, Gist, Note
from rules.decade.cards import Emotion
from rules.decade.sheet import CardKind
from rules.game import Frozen, Name, Verbatim, Words


class YearNote(Frozen):
    """What the rules forget when it turns."""

    kisses: tuple[tuple[Name, Name], ...] = ()
    feeling: tuple[Name, Emotion] | tuple[()] = ()  # who kept the most cards, and their commonest


class Call(Frozen):
    """A Challenge that has been called, and has no bid yet."""

    by: Name
    target: Name | None = None  # a player or an NPC; None until they have said which
    time: int = 0  # the second of play
    at: int = 0  # the position in the journal


YEAR = Note("year/N", YearNote, YearNote())
SCENE_BEGAN = Note("scene_began", int, 0)  # a position in the journal
SCENE_ENDED = Note("scene_ended", int | None, None)  # likewise
DRAFTS_DONE = Note("drafts_done", int, 0)  # the position up to which overheard facts have been dealt with
YEAR_BEGAN = Note("year_began", int, 0)  # a position in the journal
CALL = Note("call", Call | None, None)
NUDGED = Note("nudged", int | None, None)  # the second of play at which those who hold up play were asked to answer
NO_SWAP = Note("no_swap", tuple[Name, ...], ())  # who has said that they won't swap tonight
CATCH_PUT_OFF = Note("catch_put_off", int, 0)  # how many Resolutions there were when play went on without a catch
LOST = Note("lost", tuple[tuple[Name, Words], ...], ())  # facts that lost the latest Challenge, each with whose it is
DISPUTED = Note("disputed", tuple[int, ...], ())  # the positions of what the latest Challenge was against
DISPUTING = Note("disputing", int, 0)  # and of the earliest line that argues it
OVERTURNED = Note("overturned", tuple[tuple[int, int], ...], ())  # each line that lost, after where its Challenge ended
ANSWERED = Note("answered", tuple[tuple[int, Name], ...], ())  # lines that call a nickname or an NPC, with who that is
TOAST_AT = Note("toast_at", int, 0)  # the second of play at which the last call ends
GREETING = Note("greeting", Name | None, None)  # the Guest at the door who is being greeted
LAST_SHEET = Note("last_sheet", Name | None, None)  # whom the latest fact was about
OFFERED = Note("act/offered", tuple[Name, ...], ())  # "player/card" for each of an NPC's answers, or "" for no offer
READ_ALOUD = Note("read_aloud", tuple[Name, ...], ())  # who has chosen to hear their hand where the others will
NEXT_CARDS = Note("next_cards", CardKind | None, None)  # the kind of deck that was asked for too late for this year
NO_STAKE = Note("no_stake", tuple[Name, ...], ())  # who has said that they will Stake nothing in this Scene
CALLED_ON = Note("called_on", Name | None, None)  # who has been asked to speak in the story, and has yet to
LESSON = Note("lesson", int, 0)  # the step that a practice has reached
SHOWN = Note("shown", tuple[tuple[Name, Emotion], ...], ())  # what simulated Guests have portrayed in this Scene

BY = Gist("by", Name | None, None)  # who said it to an NPC
DATE = Gist("date", int, 0)  # and in which year
FACTS = DraftGist("facts", tuple[tuple[Name, Words], ...], ())  # overheard, each with whom it is about
THERE = Gist("there", tuple[Name, ...], ())  # who else could hear them
KIND = Gist("kind", Kind, "said")  # what the line does in the talk
HAILED = Gist("hailed", Name | None, None)  # the Guest whom it calls by name
ANNOUNCED = Gist("announced", Name | None, None)  # the one who was last said to be at the door
AT_THE_DOOR = Gist("at_the_door", bool, False)
PRONOUN = Gist("pronoun", tuple[Name, Verbatim] | None, None)  # whose fact was dictated, with "he" or "she"
OUTSIDER = Gist("outsider", bool, False)  # its speaker was not in the Scene
