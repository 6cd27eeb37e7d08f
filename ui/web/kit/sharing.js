// Passing a link on: the invite, a seat on its way to a phone, and a table's new address.

import { readInvite } from "../client/invite.js";
import { button } from "./buttons.js";
import { copy } from "./device.js";
import { el, field, notice, setText } from "./dom.js";
import { qrCode } from "./qr.js";
import { sheet } from "./sheet.js";

/** @typedef {import("../shell/seat.js").Seat} Seat */
/** @typedef {import("./buttons.js").ButtonOptions} ButtonOptions */

/** @param {string} label @param {() => string} text @param {ButtonOptions} [options] */
export function copyButton(label, text, options) {
  const failed = "This browser would not copy it. Select the text, and copy it yourself.";
  return button(label, () => notice(copy(text()) ? "Copied." : failed), options);
}

/** The invite as words and as a QR code, with Copy, and Share where there is one. */
export function inviteBox(/** @type {Seat} */ { invite }) {
  const share = () => navigator.share({ url: invite }).catch(() => {}); // Closing it rejects.
  const room = invite.lastIndexOf("/rooms/"); // A line breaks here, and not in the code.
  const words = el(
    "div",
    { class: "column" },
    el("h2", { class: "caption" }, "Invite"),
    el("p", { class: "link" }, invite.slice(0, room), el("wbr"), invite.slice(room)),
    el(
      "div",
      { class: "row" },
      copyButton("Copy the invite", () => invite, { lit: true }),
      "share" in navigator && button("Share", share),
    ),
  );
  return el("section", { class: "plate invite" }, words, qrCode(invite, "QR code of the invite"));
}

/** @param {Seat} seat @param {ButtonOptions} [options] */
export function moveToPhoneButton({ seatLink }, options) {
  const open = () =>
    sheet(
      "Move to my phone",
      el("p", {}, "Scan this with your phone's camera, and your seat moves there."),
      qrCode(seatLink, "QR code of your seat link"),
      el(
        "p",
        { class: "small dim" },
        "It is private: whoever opens it takes your seat. " +
          "The same link works in another browser, and under Join in the desktop program.",
      ),
      copyButton("Copy my seat link", () => seatLink),
    );
  return button("Move to my phone", open, options);
}

/**
 * Says what is wrong with the link, and takes a new invite. It is hidden while all is well: call
 * its `update` from yours.
 * @param {Seat} seat
 */
export function newAddressBox(seat) {
  const code = seat.invite.slice(-8);
  const trouble = el("p", { class: "small" });
  const pasted = field("If you were sent a new invite, paste it here", move, {
    placeholder: "A new invite?",
  });

  function move() {
    const invite = readInvite(pasted.value);
    if (invite?.endsWith(code)) location.assign(seat.seatLink.replace(seat.invite, () => invite));
    else if (invite) notice(`That invite is for a different table: this one's code is ${code}.`);
    else notice("That is not an invite: paste the whole link, which ends in /rooms/ and a code.");
  }

  const box = el(
    "section",
    { class: "plate column new-address" },
    el("h2", { class: "caption" }, "No link // still trying"),
    trouble,
    el("div", { class: "row" }, pasted, button("Go there", move)),
  );
  function update() {
    box.hidden = !seat.trouble;
    setText(trouble, seat.trouble ?? "");
  }
  update();
  return Object.assign(box, { update });
}
