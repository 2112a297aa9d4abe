"""Why a command can be refused."""

from enum import StrEnum, auto


class Reason(StrEnum):
    PHASE = auto()  # the wrong part of the year
    EARLY = auto()
    LATE = auto()
    WRONG_YEAR = auto()
    DONE = auto()  # it is so already, or can be done only once
    WAITING = auto()  # for someone else's answer, vote or discard
    NOT_OPEN = auto()  # nothing of the kind is there to answer
    UNKNOWN = auto()  # no such player, NPC or fact
    AWAY = auto()
    HOST_ONLY = auto()
    NEEDS_HOST = auto()
    NOT_YOURS = auto()  # another player's turn, Scene or answer
    YOUR_OWN = auto()  # it takes another player
    NO_VOTE = auto()
    UNINVITED = auto()
    INVITED = auto()  # so can't stay out, or play an NPC
    TAKEN = auto()  # a name or an NPC is someone else's
    BLANK = auto()
    BAD_SETUP = auto()
    FEW_FACTS = auto()
    ESTABLISHED = auto()  # the fact stands
    BAD_COUNT = auto()  # of cards or points
    FEW_CARDS = auto()  # in hand
    NOT_HELD = auto()  # those cards aren't in that hand or pile
    NOT_IN_DECK = auto()
    REAL_CARDS = auto()  # which we don't choose
    CAP = auto()  # on a Stake
    NO_STAKE = auto()
    BAD_BID = auto()
    BAD_KISS = auto()
    SETTLED = auto()  # a kiss, or what it cost
    BAD_SWAP = auto()
    NOT_TIED = auto()  # for the first Resolution
    POINTS_LEFT = auto()
