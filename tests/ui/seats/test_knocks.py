import re
import shutil

from tests.ui.blackbox.pair import join, seat_two
from tests.ui.player import until
from ui.seats.saved_games import spare_tickets


async def test_a_player_on_another_computer_is_let_in_with_one_press(arrive):
    mech, pilot = await seat_two(arrive)
    pilot.shell.seat.leaving.emit()
    [ticket] = await until(spare_tickets)
    shutil.rmtree(ticket.folder)

    await join(pilot, mech.shell.seat.hosting.invites[0])
    await pilot.click("I am the pilot")
    await mech.click("Turn away")
    await pilot.sees("You were not let in")

    await pilot.click("I am the pilot")
    await pilot.sees("Your number is")
    await mech.sees("the number " + re.search(r"Your number is (\d+)", pilot.text())[1])
    assert "asks for their seat" in mech.told[-1]
    await mech.click("Let in as the pilot")
    await until(lambda: pilot.shell.seat and "At the door".upper() not in mech.text().upper())
    assert pilot.shell.seat.name == "pilot"
