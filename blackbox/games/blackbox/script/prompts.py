"""What to talk about, for a player who wants it. The mech looks back, and the pilot ahead (BB-1).

Each seat has three piles, from light to deep. No prompt names a time, or assumes that anything
has been mended, so any of them can come up at any moment of any scenario.
"""

from blackbox.games.blackbox.script.parts import Act, Deck
from blackbox.games.blackbox.script.seat import Seat

MEMORIES = (
    (
        "Tell them a habit of theirs that they think you never noticed.",
        "Tell them about a quiet day, when nothing happened.",
        "Remind them of the worst place that you two ever spent a night.",
        "Tell them what they say in their sleep.",
        "Remind them of the thing that they dropped in your cockpit, and never found.",
        "Tell them which of your dents is your favourite, and how you got it.",
        "Remind them of the song that they would not stop singing.",
        "Tell them about a joke of theirs that took you a year to understand.",
        "Remind them of the time that you were both lost, and neither would admit it.",
        "Tell them how you can tell their footsteps from anyone else's.",
        "Remind them of an order that you two did not quite follow.",
        "Tell them what you used to do while they were on leave.",
        "Remind them of the animal that took a liking to you.",
        "Tell them the best view that you ever stood still for.",
        "Ask whether they remember where your name came from.",
    ),
    (
        "Tell them about the first moment you knew them.",
        "Remind them of a time when you both should have died, and did not.",
        "Tell them about a day that you remember differently from how they tell it.",
        "Tell them what they taught you, without meaning to.",
        "Tell them when you were proudest of them. They did not think that anyone saw.",
        "Remind them of your one real quarrel, and how it ended.",
        "Tell them about the night that they stayed in the cockpit, with nowhere to go.",
        "Tell them what you thought of them at first, and when that changed.",
        "Remind them of somebody whom you two got out alive.",
        "Tell them about the first time that you were afraid.",
        "Tell them about a time when you knew what they wanted, and did something else.",
        "Remind them of someone who is gone, whom only you two remember.",
        "Tell them how they have changed since the first day.",
        "Tell them what it was like to be mended by them.",
        "Ask them about a day that they have never talked about.",
    ),
    (
        "Tell them something that you once kept from them, to spare them.",
        "Tell them what you would have done differently.",
        "Tell them what you never had a reason to say.",
        "Tell them what you are grateful for.",
        "Tell them which memory you would keep, if there were room for only one.",
        "Tell them about something that was not their fault.",
        "Ask them to forgive you for something.",
        "Tell them whether you chose them, or were only built to.",
        "Tell them about the one thing that you ever wanted for yourself.",
        "Tell them what you were thinking, just before you were hit.",
        "Tell them about a thing that you two did, which you still go back to at night.",
        "Tell them when you were happiest, and whether you knew it then.",
        "Ask whether you were good to them.",
        "Tell them who they are, as somebody who was there for all of it.",
        "Find the word for what they have been to you. Say it.",
    ),
)

HOPES = (
    (
        "Tell them what you will do when you get home.",
        "Tell them the first thing that you are going to eat.",
        "Tell them what you will have mended first, once you are both back.",
        "Tell them what colour you are going to have them painted.",
        "Tell them what you will say to the mechanic about this mess.",
        "Ask them to remind you of something, next week.",
        "Tell them how you will spend your back pay.",
        "Tell them how long you are going to sleep, and where.",
        "Make a bet with them, to be settled at the base.",
        "Tell them about something that you mean to learn, and will be bad at.",
        "Tell them who owes you a drink, and how you will collect.",
        "Think of a job that you two could do in peacetime.",
        "Tell them what you will name your dog.",
        "Tell them which of your bad habits you are giving up, after this.",
        "Tell them what you are going to hang up in here, to make it nicer.",
    ),
    (
        "Tell them where you will take them, when all this is over.",
        "Tell them who is waiting for you, and what you will say at the door.",
        "Ask what they would want, if nobody needed a mech any more.",
        "Tell them how you will tell this story, and what you will leave out.",
        "Tell them why this is going to work.",
        "Tell them about somewhere that you have never been, and mean to go.",
        "Tell them what you will be like when you are old.",
        "Tell them who you want them to meet, and how you will introduce them.",
        "Take them through an ordinary morning, ten years from now.",
        "Tell them about the letter that you are finally going to answer.",
        "Tell them how you two will mark this day, every year.",
        "Tell them what you will plant, and how long it takes to grow.",
        "Tell them what you will say, if you are offered a newer mech.",
        "Ask what they would like to feel, if they could borrow your hands for a day.",
        "Tell them what you will do with your uniform.",
    ),
    (
        "Make them a promise.",
        "Tell them who you are going to apologise to, and for what.",
        "Tell them about a hope that you have never said aloud.",
        "Tell them what frightens you about going home.",
        "Ask them to promise you something. Do not let them off.",
        "Tell them what you will tell a child about them.",
        "Tell them how you are going to look after them, for a change.",
        "Ask them to tell you that it will be all right. Decide whether to believe it.",
        "Give them a message for someone, just in case. Then say that you will take it yourself.",
        "Tell them what you want them to do, if they get home before you.",
        "Tell them what you were saving to say on the last day of your service.",
        "Tell them who you mean to be, when you are not a pilot.",
        "Tell them what you will never be able to do without them.",
        "Ask whether there is something that they are not telling you. Then make plans anyway.",
        "Tell them what you will say to them tomorrow, first thing.",
    ),
)

_OWN, _LIGHT, _MIDDLE, _DEEP = range(4)
_DEPTHS = (_LIGHT, _LIGHT, _MIDDLE, _MIDDLE, _DEEP)
_CUT_A_GAME, _OWN_CUT_A_GAME = 4, 2
"""Each game at a table cuts the piles further down, for two who have swapped seats or phones."""


def deck(seat: Seat) -> Deck:
    """It deepens with each prompt and each roll, and owes nothing to the clock (BB-6)."""
    view = seat.view
    own = _cut(view.prompts, view.earlier_games * _OWN_CUT_A_GAME)
    piles = MEMORIES if seat.mech else HOPES
    depths = _DEPTHS[2 * len(view.attempts) :] or (_DEEP,)
    turns: list[int] = []
    for n in range(max(len(own), len(depths))):
        turns += [_OWN] if n < len(own) else []
        turns.append(depths[min(n, len(depths) - 1)])
    return Deck(
        (own, *(_cut(pile, view.earlier_games * _CUT_A_GAME) for pile in piles)),
        tuple(turns),
        Act("Prompt", "blackbox.prompt", errand="prompt"),
        listening=seat.my_end.microphone == seat.their_end.microphone == "open",
    )


def _cut(pile: tuple[str, ...], depth: int) -> tuple[str, ...]:
    depth %= len(pile) or 1
    return pile[depth:] + pile[:depth]
