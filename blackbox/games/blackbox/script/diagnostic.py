"""The list of subsystems and warnings: the mech's own mind, and the pilot's HUD (BB-5, BB-14)."""

from collections.abc import Iterator
from functools import partial

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.effects import EFFECTS
from blackbox.games.blackbox.scenario import (
    AI_CORE,
    CAMERA,
    INTERNAL_COMMS,
    POWER_CORE,
    UPLINK,
    VITALS,
)
from blackbox.games.blackbox.script.parts import Act, Row, Tone
from blackbox.games.blackbox.script.seat import Seat
from blackbox.games.blackbox.view import SeenSubsystem

_AFTER_THE_UPLOAD = {AI_CORE: "EMPTY", INTERNAL_COMMS: "SILENT", UPLINK: "SPENT"}


def diagnostic(seat: Seat) -> Iterator[Row]:
    view = seat.view
    if not view.warnings:
        return
    damage, reactor, life = (Row("warning", text, "red") for text in view.warnings)
    if VITALS in view.on:  # BB-16
        life = Row("warning", "Life signs found", "green")
    elif CAMERA in view.on:
        life = Row("warning", "Life support out. Pilot in sight", "amber")

    yield damage
    for name in ("external", "core", "cockpit"):
        if name == "cockpit":
            yield reactor
        if group := [each for each in view.subsystems if each.group == name]:
            yield Row("heading", name, "dim")
            yield from (_subsystem(seat, each) for each in group)
    yield life


def switch(seat: Seat, subsystem_id: str) -> Act | None:
    """It is a hold in both directions, so that a stray key cannot shut the door on the pilot."""
    if not (effect := EFFECTS.get(subsystem_id)):
        return None
    offer = partial(seat.offer, key=effect.key[0], hold=True)
    if effect.switch:
        acts = offer(c.Activate(subsystem_id), effect.label, tone="green")
        acts += offer(c.Deactivate(subsystem_id), effect.switch.lit_label, lit=True, tone="green")
    else:
        acts = offer(c.Activate(subsystem_id), effect.label, lit=True, tone="red")
    return acts[0] if acts else None


def _subsystem(seat: Seat, subsystem: SeenSubsystem) -> Row:
    view = seat.view
    status: str = subsystem.status or ""
    tone: Tone = "green" if status == "WORKING" else _broken(subsystem)
    odds = None if status == "WORKING" else subsystem.probability
    if view.parting == "uploaded" and status == "WORKING" and subsystem.id in _AFTER_THE_UPLOAD:
        status, tone = _AFTER_THE_UPLOAD[subsystem.id], "dim"
    repairing = view.repair is not None and view.repair.subsystem == subsystem.id
    facts = [status, "" if odds is None else f"{odds}%", "under repair" if repairing else ""]
    return Row(
        "subsystem",
        subsystem.name,
        tone,
        status,
        odds,
        subsystem.reachable,
        repairing,
        switch(seat, subsystem.id) if seat.mech else None,
        spoken=f"{subsystem.name}: {', '.join(filter(None, facts))}",
    )


def _broken(subsystem: SeenSubsystem) -> Tone:
    if subsystem.reachable:
        return "amber"
    return "red" if subsystem.id == POWER_CORE else "dim"
