// Everything between the header and the bar. On a phone it is four tabs, and the stylesheet shows
// one; with room, they are all on screen.

import { button } from "../kit/buttons.js";
import { el, setText } from "../kit/dom.js";
import { words } from "../kit/facts.js";
import { list, whenChanged } from "../kit/list.js";
import { inviteBox, tableLinks } from "../shell/sharing.js";
import { diceLine, lastRoll } from "./dice.js";
import { dial, meter, strip } from "./gauges.js";
import { log, paragraph, paragraphsOf } from "./log.js";
import { MapPane } from "./map/pane.js";
import { gallery } from "./pictures.js";
import { places } from "./places.js";
import { framed, reading } from "./side/panel.js";
import { unitSheet } from "./side/sheet.js";

/** @import {Hand} from "./hand.js" */
/** @import {LogLine, Scene} from "wire/table" */
/** @typedef {"Me" | "Field" | "Log" | "Dice"} Tab */
/**
 * @typedef {import("./places.js").Listener & import("./side/sheet.js").Listener &
 *   import("./map/pane.js").Listener & {limits: () => void}} Listener
 */

/** @type {Tab[]} */
const TABS = ["Me", "Field", "Log", "Dice"];

export class Tabletop {
  /** @type {Tab} */
  tab = "Field";
  /** @type {HTMLElement | null} In the sheet's place. */
  panel = null;

  #strip = list(el("div"), strip);
  #dial = list(el("div", { class: "dial-box" }), dial);
  #meters = list(el("div", { class: "meters" }), meter);
  #latest = list(el("div", { class: "latest", "aria-hidden": true }), paragraph);
  #roll = lastRoll();
  #landed = lastRoll();
  #scene;
  #ground;
  #side = el("div", { class: "table-side" });
  /** @type {HTMLElement | undefined} */
  #notice;
  #noticed = whenChanged((page) => {
    this.#notice = page && framed(reading(page));
  });
  #pause = [el("h2"), el("p")];
  #tabs = TABS.map((tab) =>
    button(tab, () => this.turnTo(tab), { toggle: true, repeatable: true }),
  );

  /** @param {import("../games.js").Seat} seat @param {Listener} listener */
  constructor(seat, listener) {
    const show = gallery(seat);
    this.#scene = list(el("div"), (/** @type {Scene} */ shown) => scene(shown, show));
    this.#landed.classList.add("landed");
    this.#landed.setAttribute("aria-label", "Your throw");
    this.land();
    this.log = log(seat);
    this.parts = {
      places: places(listener, show),
      map: new MapPane(seat, listener, show),
      sheet: unitSheet(seat, listener, show),
      dice: diceLine(seat),
      invite: inviteBox(seat),
      links: tableLinks(seat),
    };
    const { places: field, map, invite, links, dice } = this.parts;
    const goOn = () => seat.send({ type: "resume" });
    const pause = el(
      "section",
      { class: "table-pause" },
      ...this.#pause,
      button(words.table.LIMITS, listener.limits),
      button(words.table.GO_ON, goOn, { action: "act", hold: true, lit: true }),
    );
    this.#ground = el(
      "div",
      { class: "ground column", tabindex: 0 },
      this.#scene,
      invite,
      links,
      this.#dial,
      map.element,
      field,
    );
    this.element = el(
      "div",
      { class: "tabletop column" },
      el("div", { class: "pressure" }, this.#strip, this.#meters),
      pause,
      this.#ground,
      this.#side,
      this.log,
      this.#roll,
      dice,
      this.#landed,
      this.#latest,
    );
    this.tabs = el("nav", { class: "table-tabs", "aria-label": "Tabs" }, ...this.#tabs);
    this.turnTo(this.tab);
  }

  /** @param {Tab} tab */
  turnTo(tab) {
    this.tab = tab;
    this.element.dataset.tab = tab;
    if (tab === "Log") this.#tabs[2].classList.remove("unread");
    this.#tabs.forEach((each, n) => {
      each.set({ lit: TABS[n] === tab, bare: TABS[n] !== tab });
    });
  }

  /** Also scrolls the field to its top, where a scene or a map is. @param {Tab} tab */
  bringTo(tab) {
    this.turnTo(tab);
    this.#ground.scrollTop = 0;
  }

  /** Marks the Log tab as unread, so that later lines cannot hide a whisper. */
  whispered() {
    if (this.tab !== "Log") this.#tabs[2].classList.add("unread");
  }

  /** Shows a player's own throw, or with none puts it away. @param {LogLine} [line] */
  land(line) {
    this.#landed.hidden = !line;
    this.#landed.draw(line ? [line] : []);
  }

  /** @param {Hand} hand */
  draw(hand) {
    const { view, script, targets, unit, scene } = hand;
    const { track, groups = [], meters, map } = view.board;
    const onlyATrack = groups.length === 0 && !scene;
    this.#scene.set(scene ? [scene] : []);
    this.#strip.set(track && [track]);
    this.#dial.set(track && onlyATrack ? [track] : []);
    this.#meters.set(meters);
    this.parts.places.draw(groups, unit, targets);
    this.parts.map.update(hand);
    this.parts.invite.hidden = this.parts.links.hidden = !script.inviting;
    this.parts.links.update();
    this.parts.dice.draw(script, view.may_hide);
    this.log.follow(view.log);
    const last = paragraphsOf(view.log).at(-1);
    this.#latest.set(last && [{ ...last, when: "" }]);
    this.#roll.draw(script.rolls);
    this.#roll.classList.toggle("ended", view.phase === "ended");
    setText(this.#pause[0], script.pause?.title ?? "");
    setText(this.#pause[1], script.pause?.paragraphs.join(" ") ?? "");
    this.#drawSide(hand);
    const looks = {
      wall: script.display || (onlyATrack && track),
      dialled: onlyATrack && track,
      mapped: map,
      aiming: hand.aiming || view.question,
      targeting: targets.size,
      paused: view.paused,
      gathered: script.gathered,
      panelled: this.panel,
    };
    for (const [look, on] of Object.entries(looks))
      this.element.classList.toggle(look, Boolean(on));
  }

  /** A unit that was asked for comes before a notice. @param {Hand} hand */
  #drawSide({ view, script, cards, unit, picked }) {
    const card = script.display && !picked ? undefined : cards.get(unit);
    this.#noticed(view.board.notice);
    this.parts.sheet.draw(card);
    const sheet = card && (picked || !this.#notice) && this.parts.sheet;
    const shown = this.panel || sheet || this.#notice || null;
    if (shown !== this.#side.firstChild) this.#side.replaceChildren(shown ?? "");
    this.#side.hidden = !shown;
    this.#side.classList.toggle("wide", shown !== sheet);
    this.#tabs[0].disabled = !shown;
    if (!shown && this.tab === "Me") this.turnTo("Field");
  }
}

/** @param {Scene} scene @param {import("./pictures.js").Gallery} show */
function scene({ title, text, picture }, show) {
  const told = el("div", { dir: "auto" }, el("h2", {}, title), text && el("p", {}, text));
  return el("section", { class: "table-scene row" }, show(el("img", { alt: "" }), picture), told);
}
