// Before the dark (BB-1).

import { lockWarning } from "../kit/awake.js";
import { button } from "../kit/buttons.js";
import { load, recall, remember } from "../kit/device.js";
import { announce, el, field, setText } from "../kit/dom.js";
import { facts, words } from "../kit/facts.js";
import { whenChanged } from "../kit/list.js";
import { soundCheckButton } from "../kit/settings.js";
import { inviteBox, moveToPhoneButton, newAddressBox } from "../shell/sharing.js";
import { actRow, ink, paragraphs, tell } from "./props.js";

/**
 * @param {import("./props.js").Props} props @param {() => void} rehearse
 * @returns {import("./props.js").Drawing}
 */
export function lobby(props, rehearse) {
  const { seat, press } = props;
  const role = el("h2", { class: "title" });
  const [introduction, preparation] = [paragraphs("lead"), paragraphs("small dim")];
  const warnings = ink(el("p", { class: "small" }), "red");
  const credit = el("p", { class: "small dim" });
  const [company, presence] = [el("h2", { class: "caption" }), el("p")];
  const [acts, swap, extras] = [actRow(press), actRow(press), actRow(press)];
  const [invite, address] = [inviteBox(seat), newAddressBox(seat)];
  const name = field(words.blackbox.THEIR_NAME, () => name.blur(), {
    placeholder: words.blackbox.THEIR_NAME_HINT,
    enterkeyhint: "done",
    onchange: handIn,
  });
  const tools = [soundCheckButton(), button("Rehearse", rehearse), swap, moveToPhoneButton(seat)];
  const choose = async (toWrite = false) =>
    (await load("blackbox/scenarios")).chooseScenario(props, toWrite);
  const scenario = button("", () => choose());
  if (recall("came-to-write", false)) choose(true);
  remember("came-to-write", null);

  const plate = el("div", { class: "slot" });

  const element = el(
    "div",
    { class: "lobby" },
    el(
      "div",
      { class: "company column" },
      address,
      invite,
      el("section", { class: "plate column" }, company, presence, acts),
      plate,
    ),
    el("div", { class: "part column" }, role, introduction),
    el(
      "div",
      { class: "tools column" },
      name,
      el("div", { class: "pairs" }, ...tools),
      scenario,
      extras,
    ),
    el(
      "div",
      { class: "before column" },
      el("h2", { class: "caption" }, words.blackbox.BEFORE_YOU_BEGIN),
      preparation,
      lockWarning(),
      warnings,
      credit,
    ),
  );

  let sent = "";
  function handIn() {
    const typed = name.value.trim();
    const fits = [...typed].length <= facts.longestName;
    if (typed !== sent || !fits) seat.send({ type: "name_other", name: typed }); // The relay names the limit.
    sent = typed;
    return fits;
  }

  const greet = whenChanged(announce);
  return {
    element,
    slots: { plate },
    handIn,
    draw({ lobby }, scene) {
      if (!lobby) return;
      if (lobby.role !== role.textContent) name.value = sent = lobby.name; // A swap clears it.
      setText(role, lobby.role);
      introduction.set(scene.words);
      preparation.set(lobby.preparation);
      tell(warnings, lobby.warnings);
      setText(credit, lobby.credit);
      setText(company, lobby.company);
      setText(presence, seat.trouble ?? lobby.presence);
      ink(presence, lobby.here && !seat.trouble ? "green" : "bone");
      greet(`${lobby.role}. ${lobby.presence}`);
      address.update();
      invite.hidden = !scene.invite || lobby.here || Boolean(seat.trouble);
      acts.set(lobby.acts);
      swap.set([lobby.swap]);
      extras.set(scene.extras);
      scenario.set({ label: `Scenario: ${lobby.scenario}` });
    },
  };
}
