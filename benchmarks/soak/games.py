"""What each game's players send, and which event shows that each command was done."""

from collections import Counter
from itertools import count
from random import Random

import msgspec

from blackbox.games.blackbox.scenario import SUBSYSTEMS


class Blackbox:
    name, guests = "blackbox", 1
    options = {
        "countdown_s": 2,
        "repair_s": 0.15,
        "run_s": 0.8,
        "scenario": {
            "subsystems": [msgspec.structs.replace(each, probability=70) for each in SUBSYSTEMS]
        },
    }
    # Each command leaves exactly one of these events, and nothing else leaves any.
    TRACES = {
        "ready": ["readiness_changed"],
        "start": ["countdown_started"],
        "pause": ["paused"],
        "resume": ["resume_agreed", "resumed"],
        "start_repair": ["repair_started"],
        "abort_repair": ["repair_aborted"],
        "run_diagnostics": ["diagnostics_called"],
        "roll": ["rolled"],
        "report": ["reported"],
        "deactivate": ["switched"],
        "activate": ["switched", "pilot_ejected", "mech_uploaded"],
        "leave_cockpit": ["pilot_ran"],
    }
    CAUSES = {event: command for command, events in TRACES.items() for event in events}
    RARE = ("pause", "abort_repair", "deactivate")

    def over(self, view: dict, acknowledged: int) -> bool:
        return view["phase"] == "ended"

    def choose(self, seat: str, view: dict, rng: Random) -> dict | None:
        owed = seat in view.get("waiting_for", ())
        choices = [
            offer
            for offer in view["offers"]
            if offer["type"] in self.TRACES
            and (owed or offer["type"] not in ("ready", "resume"))
            and (offer["type"] not in self.RARE or rng.random() < 0.05)
        ]
        return rng.choice(choices) if choices else None

    def trace(self, command: dict) -> str | None:
        return command["type"]

    def traces(self, events: list[dict]) -> Counter[str]:
        return Counter(
            "deactivate" if event.get("on") is False else self.CAUSES[event["type"]]
            for event in events
            if event["type"] in self.CAUSES and event.get("cause", "player") == "player"
        )

    def ending(self, view: dict) -> object:
        return view["outcome"]

    def recorded_ending(self, events: list[dict]) -> object:
        return {seat: events[-1].get(seat) for seat in ("pilot", "mech")}


class Table:
    """They take what is offered, answer, undo, pause and write numbered lines."""

    options = {}
    COMMANDS = 15
    CAUSES = {"began": "act", "edited": "act", "answered": "answer", "undone": "undo"}

    def __init__(self, name: str, guests: int) -> None:
        self.name, self.guests, self._lines = name, guests, count()

    def over(self, view: dict, acknowledged: int) -> bool:
        return acknowledged >= self.COMMANDS

    def choose(self, seat: str, view: dict, rng: Random) -> dict | None:
        chance, question = rng.random(), view["question"]
        offers = [each for each in view["offers"] if not (each.get("barred") or each.get("edit"))]
        if view["paused"]:
            return {"type": "resume"}
        if chance < 0.05:
            return {"type": "pause"}
        if chance < 0.1 and view["undo"]:
            return {"type": "undo"}
        if chance < 0.7 and question and question.get("field"):
            return {"type": "answer", "question": question["id"]}
        if chance < 0.7 and offers:
            first = [each for each in offers if each.get("place") == "first"]
            return {"type": "act", "offer": rng.choice(first + offers[:3])["id"]}
        return {"type": "write", "text": f"line #{next(self._lines)}"}

    def trace(self, command: dict) -> str | None:
        """Pausing a paused table, or resuming a running one, leaves none."""
        return (
            None if command["type"] in ("pause", "resume") else command.get("text", command["type"])
        )

    def traces(self, events: list[dict]) -> Counter[str]:
        steps = [self.CAUSES[event["type"]] for event in events if event["type"] in self.CAUSES]
        return Counter(steps + self._lines_in(events))

    def ending(self, view: dict) -> object:
        return self._lines_in(view["log"])[-1:]

    def recorded_ending(self, events: list[dict]) -> object:
        return self._lines_in(events)[-1:]

    def _lines_in(self, said: list[dict]) -> list[str]:
        texts = (each.get("text", "") for each in said)
        return [text[text.index("line #") : -1] for text in texts if "line #" in text]
