// An offer or a question that needs more than a press. It stays open until the relay has taken it,
// so nothing that was typed is lost. The relay reads what was typed, and says what is wrong.

import { button } from "../../kit/buttons.js";
import { el, setText } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { controls } from "./controls.js";

/** @import {Command, Field, Offer} from "../view.js" */
/** @import {Panel} from "./panel.js" */
/** @import {Seat} from "../../games.js" */

/**
 * With `only`, it has just that one of the offer's fields. It starts from the values in `touched`.
 * @param {Seat} seat @param {() => void} close @param {string} title @param {string} id
 * @param {Map<string, unknown>} touched @returns {Panel}
 */
export function offerForm(seat, close, title, id, touched, only = "") {
  /** @type {Offer | undefined} */
  let offer;
  const { panel, draw } = form(seat, close, title, touched, (values) =>
    offer?.edit && !Object.keys(values).length ? null : { type: "act", offer: id, values },
  );
  return {
    ...panel,
    draft: { offer: id, touched },
    follow({ offers }) {
      offer = offers.find((each) => each.id === id);
      const fields = offer?.fields?.filter(({ name }) => !only || name === only);
      draw(fields, offer ? offer.barred : words.table.NOT_ON_OFFER, offer?.note);
    },
  };
}

/** @param {Seat} seat @param {() => void} close @param {string} title @returns {Panel} */
export function answerForm(seat, close, title) {
  const { id, field } = seat.view.question;
  const answer = (/** @type {Record<string, unknown>} */ values) => ({
    type: "answer",
    question: id,
    value: values[field.name],
  });
  const { panel, draw } = form(seat, close, title, new Map(), answer);
  return { ...panel, follow: ({ question }) => (question?.id === id ? draw([field]) : close()) };
}

/**
 * @param {Seat} seat @param {() => void} close @param {string} title
 * @param {Map<string, unknown>} touched
 * @param {(values: Record<string, unknown>) => Command | null} commandOf
 */
function form(seat, close, title, touched, commandOf) {
  let sending = false;
  const fields = controls(submit, touched);
  const [note, done] = [el("p", { class: "small dim" }), button("Done", submit, { lit: true })];

  async function submit() {
    if (sending || done.disabled) return;
    const command = commandOf(Object.fromEntries(touched));
    sending = true;
    const taken = !command || (await seat.send(command));
    sending = false;
    if (taken) close();
  }

  /** With no fields, it keeps those that it has. @param {Field[]} [wanted] */
  function draw(wanted, barred = "", remark = "") {
    if (wanted) fields.draw(wanted);
    done.set({ disabled: Boolean(barred) });
    setText(note, barred || remark);
  }
  const parts = [fields, el("div", { class: "form-foot" }, note, done)];
  return { panel: { title, parts, holdsTyping: true }, draw };
}
