// Where the GM writes a scene, and shows it or keeps it for later. ui/table/side/scenes.py is its
// twin.

import { button } from "../../kit/buttons.js";
import { el, field } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { list } from "../../kit/list.js";
import { askForPicture, SCENE_SIDE, sendPicture, shrunk } from "../pictures.js";

/** @import {Scene} from "wire/table" */

/**
 * Keep it between openings, so that nothing typed in it is lost.
 * @param {import("../../games.js").Seat} seat @param {() => void} close
 * @returns {import("./panel.js").Panel}
 */
export function scenes(seat, close) {
  const said = words.table;
  /** @type {string | Blob} An id, or a file. It goes with the scene: a room drops unused ones. */
  let picture = "";
  let replaces = "";
  const title = field(said.SCENE_TITLE, () => text.focus());
  const look = { class: "field", rows: 4, dir: "auto", placeholder: said.SCENE_TEXT };
  const text = el("textarea", { ...look, "aria-label": said.SCENE_TEXT });
  const choose = button(said.CHOOSE_PICTURE, () => {
    if (picture) takePicture("");
    else askForPicture(async (file) => takePicture((await shrunk(file, SCENE_SIDE)) ?? ""));
  });
  const editShown = button(said.EDIT_SHOWN, () => begin(seat.view.scene));
  const about = el("p", { class: "small dim" }, said.PREPARED);
  const prepared = list(el("div"), row);

  /** @param {string | Blob} chosen */
  function takePicture(chosen) {
    picture = chosen;
    choose.set({ label: picture ? said.REMOVE_PICTURE : said.CHOOSE_PICTURE });
  }

  /** @param {Scene} scene */
  function begin(scene, replacing = "") {
    [replaces, title.value, text.value] = [replacing, scene.title, scene.text ?? ""];
    takePicture(scene.picture ?? "");
  }

  /** @param {boolean} secret */
  async function send(secret) {
    const id = typeof picture === "string" ? picture : await sendPicture(seat, picture);
    const scene = { title: title.value, text: text.value, picture: id, secret, replaces };
    if ((picture && !id) || !(await seat.send({ type: "set_scene", ...scene }))) return;
    begin({ title: "" });
    if (!secret) close();
  }

  /** @param {Scene} scene */
  function row(scene) {
    const { title } = scene;
    const show = async () => (await seat.send({ type: "set_scene", ...scene })) && close();
    const drop = () => seat.send({ type: "drop_scene", title });
    return el(
      "div",
      { class: "prepared-scene" },
      button(title, show),
      button("Edit", () => begin(scene, title), { name: `Edit ${title}`, bare: true }),
      button("Remove", drop, { name: `Remove ${title}`, hold: true, bare: true }),
    );
  }

  const show = button(said.SHOW_SCENE, () => send(false), { lit: true });
  const keep = button(said.KEEP_SCENE, () => send(true), { ink: "blue" });
  return {
    title: said.SET_A_SCENE,
    parts: [
      title,
      text,
      choose,
      el("div", { class: "row" }, show, keep),
      editShown,
      about,
      prepared,
    ],
    holdsTyping: true,
    follow(view) {
      editShown.hidden = !view.scene || Boolean(view.scene.ruled);
      about.hidden = view.prepared.length === 0;
      prepared.set(view.prepared);
    },
  };
}
