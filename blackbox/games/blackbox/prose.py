"""What the players read. A scenario may replace any of `PASSAGES`, so none of them names a time."""

from blackbox.engine.clock import Millis

CREDIT = "Blackbox is a game by Finbah Neill. This console is an unofficial companion."
ORIGINAL = "For the original, look for Blackbox by Finbah Neill, from the Emotional Mecha Jam."
PREMISE = (
    "A wrecked mech and its pilot have ten minutes before the reactor fails. Find somewhere dark "
    "and cramped to talk: a cupboard, a parked car."
)
CONTENT_WARNINGS = "death, hopelessness, lack of control, self-sacrifice"

WARNINGS = ("warning_damage", "warning_reactor", "warning_life")
MOMENTS = ("pilot_door", "pilot_ran", "pilot_ejected", "mech_ejected")
"""The lines in play that tell of the world outside, each named for the seat that reads it."""

PASSAGES = {
    "pilot_introduction": (
        "You and your mech have been hit before, and have always walked home together. It knows "
        "what you want before you do. You have never had to do without it.\n\n"
        "You will wake in its cockpit, in the dark, with a few hatches in reach. Only the mech can "
        "see the clock or the odds. To know anything, you will have to ask.\n\n"
        "Your part is to keep hoping. Keep your hands busy, and talk about the future."
    ),
    "mech_introduction": (
        "The first thing you ever knew was your pilot. You were built to read what they want and "
        "to spare them what hurts. So far, you have always brought them home.\n\n"
        "You will wake unable to move, and you will see everything: the clock, the damage, the "
        "odds. They will see none of it. What you tell them is up to you.\n\n"
        "Your part is to say what must be said while there is time. Talk about the past."
    ),
    "pilot_waking": (
        "You remember the order to charge. You remember the shell, quite slow, and thinking that "
        "it would miss.\n\n"
        "Now the harness is holding you at the wrong angle. Something warm is running into your "
        "collar. Every screen is dead.\n\n"
        "You have never heard it this quiet in here."
    ),
    "mech_waking": "You cannot feel your legs. You cannot feel your pilot.",
    "pilot_door": "Daylight.",
    "pilot_ran": "You went out through the door, and did not look back.",
    "pilot_ejected": "A blow from below, and then sky. Your helmet is silent.",
    "mech_ejected": "The seat is gone. The cockpit is full of wind.",
    "warning_damage": "Damage found in multiple subsystems",
    "warning_reactor": "Reactor containment is failing",
    "warning_life": "Life support out. No sign of life",
    "ending_lost_lost": (
        "The recovery team finds the recorder in spring, a long way from the crater. It holds two "
        "voices, right up to the end.\n\n"
        "Neither of them was ever alone."
    ),
    "ending_lost_uploaded": (
        "The mech wakes at headquarters, whole, in a rack that has no cockpit. They ask it for a "
        "report, and it gives one.\n\n"
        "It goes on listening on the internal channel. Nobody has told it to stop."
    ),
    "ending_ejected_lost": (
        "The pilot is still under the parachute when the valley turns white. From up there it is "
        "very small, and makes no sound for a long time.\n\n"
        "They will be offered another mech. It will be polite, and will have to ask what they want."
    ),
    "ending_ejected_uploaded": (
        "One goes up on a rocket and one on a thread of radio, and the blast takes only metal.\n\n"
        "Weeks later, someone on crutches stops in front of a terminal at headquarters, and cannot "
        "think how to begin. The terminal says their name."
    ),
    "ending_ran_clear_lost": (
        "The pilot is over the ridge when the light throws their shadow far ahead of them. They "
        "lie where they fall until the stones stop coming down.\n\n"
        "Then they begin to say that they made it, and remember that nobody is on the channel."
    ),
    "ending_ran_clear_uploaded": (
        "The pilot watches it burn from the ridge, and cannot know that anyone reached home.\n\n"
        "It is three days' walk to the nearest radio. Somebody has been calling on it, once a "
        "minute, the whole time."
    ),
    "ending_caught_running_lost": (
        "There is wind outside, and wet grass. The pilot had forgotten. They get further than "
        "anyone would have thought, and it is not far enough.\n\n"
        "The mech holds the door open to the last, in case they should want to come back."
    ),
    "ending_caught_running_uploaded": (
        "The pilot dies in the open air, running, sure that the ridge is close.\n\n"
        "At headquarters the mech works out the distance again and again, with a longer stride, "
        "with the wind behind. In some of the answers they make it."
    ),
}

_NUMBERS = "one two three four five six seven eight nine ten"


def spoken(span: Millis) -> str:
    """`four minutes`, `90 seconds`."""
    count, unit = (span / 1000, "second") if span % 60_000 else (span / 60_000, "minute")
    number = dict(enumerate(_NUMBERS.split(), 1)).get(int(count)) if count.is_integer() else None
    return f"{number or format(count, 'g')} {unit}{'' if count == 1 else 's'}"
