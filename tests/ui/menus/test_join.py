from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from tests.ui.player import until


async def invite_to_a_table(arrive):
    invites = []
    arrive().shell.host("blackbox", "mech", {}, invites.append)
    return (await until(lambda: invites))[0]


async def test_two_invites_in_one_paste_get_a_question(arrive):
    invite, guest = await invite_to_a_table(arrive), arrive()
    await guest.click("Join")
    await guest.paste(f"{invite}\nor was it {invite.relay}/rooms/7K3M9QXA")
    guest.type("\n")
    await guest.sees("Which one do you mean?")
    await guest.button("7K3M9QXA at 127.0.0.1")
    await guest.click(invite.code)
    await guest.sees("You are the pilot")


async def test_a_link_with_words_for_a_label_joins(arrive):
    invite, guest = await invite_to_a_table(arrive), arrive()
    copied = QMimeData()
    copied.setText("Join me here")
    copied.setHtml(f'<p>Join me <a href="{invite}">here</a></p>')
    QApplication.clipboard().setMimeData(copied)
    await guest.click("Join")
    await guest.click("Paste")
    await guest.click("Join")
    await guest.sees("You are the pilot")
    QApplication.clipboard().clear()
