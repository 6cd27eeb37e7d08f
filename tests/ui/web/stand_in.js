// The least of games, for the tests of everything around a game.

import { button } from "../kit/buttons.js";
import { el, setText } from "../kit/dom.js";
import { speaker } from "../kit/speaker.js";
import { inviteBox, moveToPhoneButton, newAddressBox } from "../shell/sharing.js";

export function mount(root, seat) {
  const [status, trouble] = [el("h1"), newAddressBox(seat)];
  const heard = { updates: [], signals: [], presses: 0 };
  seat.onSignal((signal) => heard.signals.push(signal));
  Object.assign(window, { seat, heard, speaker });
  const count = button("Count", () => heard.presses++, { action: "act" });
  root.append(
    status,
    inviteBox(seat),
    trouble,
    moveToPhoneButton(seat),
    button("I am ready", () => seat.send({ type: "ready" })),
    button("Leave", seat.leave, { hold: true, action: "blackbox.leave" }),
    el("div", { class: "foot", style: { "margin-top": "auto" } }, count),
  );
  return {
    update() {
      heard.updates.push(seat.fresh);
      setText(status, `${seat.seat} in ${seat.view.phase}`);
      trouble.update();
    },
    destroy() {
      heard.destroyed = true;
    },
  };
}
