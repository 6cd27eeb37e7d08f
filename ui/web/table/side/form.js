// An offer or a question that needs more than a press. It stays open until the relay has taken it,
// so nothing that was typed is lost. The relay reads what was typed, and says what is wrong.

import { button } from "../../kit/buttons.js";
import { el, setText } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { controls } from "./controls.js";

/**
 * The choice of an offer has its id. With none, the form answers the open question.
 * @param {import("../../games.js").Seat} seat @param {import("wire/table").Choice} choice
 * @param {Map<string, unknown>} touched The values that it starts from, and sets.
 * @param {() => void} close @param {string} [only] It has just this one of the offer's fields.
 * @returns {import("./panel.js").Panel}
 */
export function form(seat, { id, label, prompt }, touched, close, only) {
  const asked = seat.view.question;
  /** @type {import("wire/table").Offer | undefined} */
  let offer;
  let sending = false;
  const fields = controls(submit, touched);
  const [note, done] = [el("p", { class: "small dim" }), button("Done", submit, { lit: true })];

  function command() {
    if (!id) return { type: "answer", question: asked.id, value: touched.get(asked.field.name) };
    return { type: "act", offer: id, values: Object.fromEntries(touched) };
  }

  async function submit() {
    if (sending || done.disabled) return;
    const unchanged = offer?.edit && touched.size === 0;
    sending = true;
    const taken = unchanged || (await seat.send(command()));
    sending = false;
    if (taken) leave();
  }

  /** A form that is sent, or closed on purpose, leaves no draft. */
  function leave() {
    touched.clear();
    close();
  }

  /** While its offer is missing, it keeps the fields that it has. */
  function follow(/** @type {import("wire/table").View} */ { offers, question }) {
    if (!id) return question?.id === asked.id ? fields.draw([asked.field]) : leave();
    offer = offers.find((each) => each.id === id);
    if (offer?.fields) fields.draw(offer.fields.filter(({ name }) => !only || name === only));
    const barred = offer ? offer.barred : words.table.NOT_ON_OFFER;
    done.set({ disabled: Boolean(barred) });
    setText(note, barred || offer?.note || "");
  }

  const parts = [fields, el("div", { class: "form-foot" }, note, done)];
  return { title: prompt || label, parts, holdsTyping: true, follow, leave };
}
