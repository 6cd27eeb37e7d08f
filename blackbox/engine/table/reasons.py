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
    NO_LISTENER = "A whisper goes between the GM and one player, and both must have their seats."
    OWN_NAME = "Only a GM can speak as somebody else."
    SCENE_EXISTS = "Another scene is already called {title}."
    TOO_MANY_SCENES = "At most {limit} scenes can be prepared. Throw one away first."
    NOT_YOUR_UNIT = "That unit's picture is not yours to choose, or the unit has gone."
    TOO_MANY_PORTRAITS = "At most {limit} units can have a picture."
