// Time has stopped.

import { announce, el, setText } from "../../../kit/dom.js";
import { whenChanged } from "../../../kit/list.js";
import { inviteBox, moveToPhoneButton, newAddressBox } from "../../../shell/sharing.js";
import { actRow, paragraphs } from "../../props.js";
import { countdown } from "../instruments/countdown.js";

/** @param {import("../../props.js").Props} props @returns {import("../../props.js").Drawing} */
export function pause({ seat, press }) {
  const [title, clock, words] = [el("h2", { class: "display" }), countdown(), paragraphs("")];
  const [address, invite, extras] = [newAddressBox(seat), inviteBox(seat), actRow(press, "pairs")];
  const move = moveToPhoneButton(seat, { bare: true });
  const read = whenChanged(announce);
  const top = el("div", { class: "holding apart" }, title, clock);
  const plate = el("div", { class: "slot" });
  return {
    element: el("div", { class: "pause page" }, top, words, plate, address, invite, extras, move),
    slots: { plate },
    draw(script, scene) {
      setText(title, scene.title ?? "");
      clock.read(script.left_ms ?? null);
      words.set(scene.words);
      read([scene.title, ...(scene.words ?? [])].join(". "));
      address.update();
      invite.hidden = !scene.invite;
      extras.set(scene.extras);
    },
    hide: () => read(""),
  };
}
