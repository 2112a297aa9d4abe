"""Why a command can be refused."""

from enum import StrEnum, auto


class Reason(StrEnum):
    SETTING_UP = auto()
    BEGUN = auto()  # so it can't begin again, or lose a character
    GAME_OVER = auto()
    NO_DUEL = auto()
    IN_DUEL = auto()
    NO_REMATCH = auto()
    WAITING = auto()  # for dice, or for Drive to be spent or given
    UNASKED = auto()  # dice or Drive that nothing calls for
    LOCKED = auto()  # the result is final
    UNCALLED = auto()  # no winner has been named
    CALLED = auto()
    NOT_WINNER = auto()
    UNKNOWN = auto()  # no such character or consequence
    NPC = auto()  # it takes a player character
    AWAY = auto()  # the player has left the table
    DEPARTED = auto()  # the character was called away
    WATCHING = auto()
    DUELLING = auto()
    NO_CONTROL = auto()
    IN_CONTROL = auto()
    NO_NPC = auto()  # to pass the turn to
    USED = auto()  # once a Duel, by a house rule
    LOW_DRIVE = auto()
    NO_GROWTH = auto()
    BAD_AMOUNT = auto()
    BAD_TARGET = auto()
    BAD_CHOICE = auto()  # of option, stat or move
    BAD_DICE = auto()
    BAD_PLAN = auto()
    BAD_TIE = auto()  # of friend or rival
    SAME_NAME = auto()
    BAD_SEATING = auto()  # too many players, none, or no change
