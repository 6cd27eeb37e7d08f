// Passing a link on: the invite, a seat on its way to a phone, and a table's new address.

import { linkOf, readInvites } from "../client/invite.js";
import { button } from "../kit/buttons.js";
import { copy } from "../kit/device.js";
import { announce, el, field, notice, setText } from "../kit/dom.js";
import { facts, format, words } from "../kit/facts.js";
import { qrCode } from "../kit/qr.js";
import { sheet } from "../kit/sheet.js";

/** @typedef {import("./seat.js").Seat} Seat */
/** @typedef {import("../kit/buttons.js").ButtonOptions} ButtonOptions */

/** @param {string} label @param {() => string} text @param {ButtonOptions} [options] */
export function copyButton(label, text, options) {
  const failed = "This browser would not copy it. Select the text, and copy it yourself.";
  return button(label, () => notice(copy(text()) ? "Copied." : failed), options);
}

/** The invite as words and as a QR code, with Copy, and Share where there is one. */
export function inviteBox(/** @type {Seat} */ { invite }) {
  const share = () => navigator.share({ url: invite }).catch(() => {}); // Closing it rejects.
  const room = invite.lastIndexOf("/rooms/"); // A line breaks here, and not in the code.
  const told = el(
    "div",
    { class: "column" },
    el("h2", { class: "caption" }, "Invite"),
    el("p", { class: "link" }, invite.slice(0, room), el("wbr"), invite.slice(room)),
    el(
      "div",
      { class: "row" },
      copyButton(words.seats.COPY_INVITE, () => invite, { lit: true }),
      "share" in navigator && button("Share", share),
    ),
  );
  return el("section", { class: "plate invite" }, told, qrCode(invite, words.seats.INVITE_CODE));
}

/**
 * The links that a table has besides its invite: the owner's key, and one for watchers. Call its
 * `update` from yours.
 * @param {Seat} seat
 */
export function tableLinks(seat) {
  const advice = el("p", { class: "small dim" }, words.seats.SAVE_THE_KEY);
  const key = keyButton(seat.seatLink);
  const watchersLink = () => linkOf({ relay: seat.address.relay, code: seat.view.watch_code });
  const watch = copyButton(words.seats.COPY_WATCHERS_LINK, watchersLink);
  function update() {
    // The computer that hosts a table is its owner whatever happens, and needs no key.
    advice.hidden = key.hidden = !(seat.view.listing.owner && facts.anyoneMayHost);
    watch.hidden = !seat.view.watch_code;
  }
  update();
  const row = el("div", { class: "row" }, key, watch);
  return Object.assign(el("div", { class: "column table-links" }, advice, row), { update });
}

/** @param {string} link The owner's seat link. @param {ButtonOptions} [options] */
export function keyButton(link, options) {
  const open = () =>
    sheet(
      words.seats.KEY,
      el("p", {}, words.seats.KEY_OPENS),
      el("p", { class: "small dim" }, words.seats.KEY_IS_PRIVATE),
      el("p", { class: "link plate" }, link),
      copyButton(words.seats.COPY_KEY_LINK, () => link, { lit: true }),
    );
  return button(words.seats.KEY, open, options);
}

/** @param {Seat} seat @param {ButtonOptions} [options] */
export function moveToPhoneButton({ seatLink }, options) {
  const open = () =>
    sheet(
      words.seats.MOVE,
      el("p", {}, words.seats.SCAN),
      qrCode(seatLink, words.seats.SEAT_CODE),
      el("p", { class: "small dim" }, words.seats.PRIVATE),
      copyButton(words.seats.COPY_SEAT_LINK, () => seatLink),
    );
  return button(words.seats.MOVE, open, options);
}

/**
 * Says what is wrong with the link, and takes a new invite. It is hidden while all is well: call
 * its `update` from yours.
 * @param {Seat} seat
 */
export function newAddressBox(seat) {
  const { code, token } = seat.address;
  const [trouble, asked] = [el("p", { class: "small" }), el("div", { class: "column" })];
  const pasted = field(words.seats.NEW_INVITE, ask, { placeholder: "A new invite?" });

  /** The token goes to a new address only once the player has seen it, and pressed. */
  function ask() {
    const { invites, problem } = readInvites(pasted.value);
    const invite = invites.filter((each) => each.code === code).at(-1);
    asked.replaceChildren();
    if (problem) return notice(words.seats.INVITE_PROBLEMS[problem]);
    if (!invite) return notice(format(words.seats.ANOTHER_TABLE, { code }));
    const place = new URL(invite.relay).host;
    const question = format(words.seats.NEW_ADDRESS, { place });
    const go = () => location.assign(linkOf({ ...invite, token }));
    asked.append(
      el("p", { class: "small" }, question),
      button(`Go to ${place}`, go, { lit: true }),
    );
    asked.scrollIntoView({ block: "nearest" });
    announce(question);
  }

  const box = el(
    "section",
    { class: "plate column new-address" },
    el("h2", { class: "caption" }, words.seats.NO_LINK),
    trouble,
    el("div", { class: "row" }, pasted, button("Go there", ask)),
    asked,
  );
  function update() {
    box.hidden = !seat.trouble;
    setText(trouble, seat.trouble ?? "");
  }
  update();
  return Object.assign(box, { update });
}
