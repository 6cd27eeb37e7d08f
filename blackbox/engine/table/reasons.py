"""Why a table says no."""

from enum import unique

from blackbox.engine.refusal import Reason


@unique
class TableReason(Reason):
    NOT_OFFERED = "That is not something you can do now."
    BARRED = "{why}."
    QUESTION_OPEN = "The table is waiting for an answer first."
    OLD_QUESTION = "That question is no longer open."
    NOT_ASKED = "That question is for somebody else."
    PAUSED = "The table is paused."
    OWNER_GIVES_IT = "Only the owner of this table decides who sits in the {gm}'s seat."
    CANNOT_GIVE = "A table goes only to a player who is here, and never from its own computer."
    WATCH_ONLY = "Whoever came by the watcher's link cannot play. They need the invite."
    GM_ONLY = "Only the {gm} can do that."
    NOTHING_TO_UNDO = "There is nothing left to take back."
    OLD_STEP = "Nothing more was taken back: somebody undid that, or acted, just before you."
    BAD_VALUE = "{label}: {wanted}."
    DICE_COUNT = "Type {wanted}."
    WATCHING = "You are watching. Take a player's seat to join in."
    NO_SECRETS = "Only a GM can keep something from the table."
    NOT_DICE = "Those dice could not be rolled: {cause}."
    TOO_MANY_LIMITS = "The list holds at most {limit} Lines and Veils."
    NOT_YOUR_NOTES = "Those notes are not yours to write, or their unit has gone."
    TOO_MANY_NOTES = "A table keeps at most {limit} notes. Empty those of a unit that has gone."
