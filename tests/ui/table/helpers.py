"""A GM and players at one real table, with loaded dice."""

from blackbox.engine.table.messages import Act
from tests.ui.blackbox.pair import join
from tests.ui.player import until
from ui.table.choice import ChoiceButton
from ui.table.field.token import Token
from ui.widgets.field import Field


async def gather(arrive, guests=0, game="mecha-borg"):
    gm, invites = arrive(), []
    gm.shell.host(game, None, {}, invites.append)
    await until(lambda: invites)
    others = [arrive() for _ in range(guests)]
    for guest in others:
        await join(guest, invites[0])
        await guest.click("Take your seat")
        await guest.button("X-Card")
    return gm, *others


async def send(player, offer, **values):
    """Skips clicks that another test covers."""
    before = player.view
    player.shell.seat.send(Act(offer, values))
    await until(lambda: player.view.log != before.log)


async def in_combat(arrive):
    """Fallen Sky for two Conscripts: Drift is the guest's, Echo the GM's. The pilots go first."""
    gm, guest = await gather(arrive, 1)
    await send(guest, "recruit", archetype="conscript")
    await send(gm, "recruit", archetype="conscript")
    for label in ("Operation Fallen Sky", "Launch", "Start combat"):
        await gm.press("Space", label)
    await until(lambda: "Machinegun" in choices(guest) and "Machinegun" in choices(gm))
    return gm, guest


def log(player):
    return player.window.page.tabletop.log.toPlainText()


def card(player, name):
    return next(each for each in player.visible(Token) if each.label == name)


def choices(player):
    return {each.label: each for each in player.visible(ChoiceButton)}


def field(player, name):
    return next(each for each in player.visible(Field) if each.accessibleName() == name)


def panel(player):
    return player.window.page.tabletop.panel


async def more(player, group, label):
    await player.press("0", "More")
    await player.click(group)
    listed = (each for each in player.visible(ChoiceButton) if panel(player).isAncestorOf(each))
    next(each for each in listed if each.label.startswith(label)).click()
