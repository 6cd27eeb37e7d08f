"""Saying no. A refusal changes nothing; it has a code for programs and a sentence for people."""

from enum import Enum, unique


class Reason(Enum):
    """A table of refusals: the member's name is the stable code, its value the sentence."""

    @property
    def code(self) -> str:
        return self.name.lower()


class Refusal(Exception):
    def __init__(self, reason: Reason, **details: object) -> None:
        self.code = reason.code
        self.reason: Reason | None = reason
        self.message: str = reason.value.format(**details)
        super().__init__(self.message)


@unique
class Common(Reason):
    MALFORMED = "That could not be read: {cause}."
    TOO_LONG = "{what} can be at most {limit} characters long."
    NOT_A_ROLL = "A d{sides} shows a whole number from 1 to {sides}. Type the one that came up."
    AMBIGUOUS_ZERO = "A roll of 0 could mean two things: if both dice show zeros, type 00 or 100."
    NO_SUCH_SEAT = "This game has no such seat. Its seats are: {seats}."
    ROOM_FULL = "Every seat at that table is taken. If one is yours, ask for it back."
    SEATS_KEPT = "This game has begun, and its seats are kept. If one is yours, ask for it back."
    SEAT_TAKEN = "The {seat} seat is taken."
    NOT_A_TABLE = "Only a table game can be given to somebody else."
    NO_SCENARIOS = "{game} has no scenario files."
    NO_SUCH_QUESTION = "This game has no answer to that question."
    NO_SUCH_GAME = "This table has kept no such game for you."
    BAD_FILE = "{file}: {cause}."
