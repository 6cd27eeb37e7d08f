// A seat at a live table, the twin of ui/table/page.py. It draws the script, and keeps only which
// unit and offer are in hand.

import { saveBackup } from "../campaigns/backups.js";
import { button } from "../kit/buttons.js";
import { keepAwake, saveFile } from "../kit/device.js";
import { announce, el, notice, setText } from "../kit/dom.js";
import { hotkey } from "../kit/keys.js";
import { whenChanged } from "../kit/list.js";
import { openSettings } from "../kit/settings.js";
import { newAddressBox } from "../kit/sharing.js";
import { closeSheets } from "../kit/sheet.js";
import { speaker } from "../kit/speaker.js";
import { bar } from "./bar.js";
import { askForFile } from "./files.js";
import { Hand } from "./hand.js";
import { momentBand } from "./moments.js";
import { answerForm, offerForm } from "./side/form.js";
import { finder, menu } from "./side/menu.js";
import { naming, notes } from "./side/notes.js";
import { framed, reading } from "./side/panel.js";
import { limits, players } from "./side/players.js";
import { Stage } from "./stage.js";

/** @import {Choice, Line, Script, View} from "./view.js" */
/** @import {Panel} from "./side/panel.js" */
/** @import {Seat} from "../games.js" */

/** The weightiest first. One change of view plays one sound. */
const SOUNDS = {
  doom: "sky_falls",
  alarm: "call_15",
  warning: "call_10",
  tick: "tick",
  roll: "roll",
};

/** @param {HTMLElement} root @param {Seat} seat */
export function mount(root, seat) {
  return new Table(root, seat);
}

class Table {
  #seat;
  #hand;
  #stage;
  #lost;
  /** @type {Panel | null} */
  #panel = null;
  /** @type {import("./stage.js").Tab} Where a panel was opened from. */
  #tabBefore = "Field";
  /** @type {Record<string, () => unknown>} */
  #screensOwn = {
    "Save a recording": () => this.#saveRecording(),
    Settings: openSettings,
    "Leave the table": () => this.#seat.leave(),
  };

  #heading = el("h1", { class: "caption" });
  #absence = el("p", { class: "absence", role: "status" });
  #undo = button("Undo", () => this.#seat.send({ type: "undo" }), {
    action: "table_undo",
    bare: true,
  });
  #moments = momentBand(() => this.#draw());
  #bar = bar(
    (choice) => this.#take(choice),
    (id) => this.#pointAt(id),
    (typed) => this.#answer(typed),
  );
  #turn = whenChanged(([mine]) => mine && this.#goToChoices());
  #notice = whenChanged((title) => title && !this.#panel && this.#stage.turnTo("Me"));
  #pause = whenChanged((page) => page && this.#stop(page));

  /** @param {HTMLElement} root @param {Seat} seat */
  constructor(root, seat) {
    this.#seat = seat;
    this.#hand = new Hand(seat.view, seat.script);
    this.#lost = newAddressBox(seat);
    this.#stage = new Stage(seat, {
      press: (id) => this.#press(id),
      point: (id) => this.#pointAt(id),
      take: (offer) => this.#take(this.#hand.choice(offer)),
      edit: (offer, only) => this.#openForm(this.#hand.choice(offer), only),
      aimed: () => this.#aim(""),
      limits: () => this.#open("limits"),
    });
    const xCard = () => seat.insist({ type: "pause", tool: "x_card" });
    const header = el(
      "header",
      {},
      this.#heading,
      this.#undo,
      button("Find", () => this.#openList(finder), { action: "table_find", bare: true }),
      button("More", () => this.#openList(menu), { action: "table_more", bare: true }),
      button("X-Card", xCard, { action: "table_x_card", ink: "red", lit: true, repeatable: true }),
    );
    this.#stage.element.prepend(this.#moments);
    const { element, tabs } = this.#stage;
    const parts = [header, this.#absence, element, this.#lost, this.#bar, tabs];
    const screen = el("div", { class: "table-screen" }, ...parts);
    hotkey(screen, "table_next_unit", () => this.#lookAt(this.#hand.nextUnit));
    hotkey(screen, "pause", () => this.#openList(menu));
    root.append(screen);
    keepAwake(true);
  }

  update() {
    /** @type {{view: View, script: Script}} */
    const { view, script } = this.#seat;
    const before = this.#hand.view;
    const moved = view.gm !== before.gm; // Another seat's log is not news.
    const heard = (moved ? view : before).log.at(-1)?.number ?? 0;
    if (moved) this.#stage.log.forget();
    this.#hand.follow(view, script);
    this.#moments.draw(script, heard);
    this.#tell(view.log.filter(({ number }) => number > heard));
    this.#panel?.follow?.(view, script);
    this.#turn([script.my_turn && !view.gm, script.hand, view.question?.id]);
    this.#notice(view.board.notice?.title);
    this.#pause(script.pause);
    this.#draw();
  }

  destroy() {
    this.#moments.destroy();
    document.title = "Blackbox";
  }

  /** @param {Line[]} lines */
  #tell(lines) {
    if (lines.length === 0) return;
    announce(lines.map(({ text }) => text).join(". "));
    const moments = this.#hand.script.moments.filter(({ number }) => number >= lines[0].number);
    const sounds = [...lines, ...moments].map(({ sound }) => sound);
    const [, cue] = Object.entries(SOUNDS).find(([sound]) => sounds.includes(sound)) ?? [];
    if (cue && !this.#seat.fresh) speaker.play(cue);
  }

  /** @param {import("./view.js").Page} pause */
  #stop({ title, paragraphs }) {
    closeSheets();
    announce([title, ...paragraphs].join(". "));
    if (!this.#seat.fresh) speaker.play("pause");
    this.#stage.element.classList.remove("agreeing");
  }

  #goToChoices() {
    if (this.#panel || document.activeElement?.matches("input, textarea")) return;
    this.#stage.turnTo(this.#hand.view.board.map || this.#hand.targets.size ? "Field" : "Me");
  }

  #draw() {
    const hand = this.#hand;
    const { view, script } = hand;
    const { heading } = view.board;
    this.#heading.replaceChildren(
      el("span", {}, ...heading.slice(0, -1).map((part) => `${part} // `)),
      heading.at(-1) ?? "",
    );
    setText(this.#absence, script.absence);
    this.#lost.update();
    this.#undo.set({ hidden: !view.gm, disabled: view.undo === null });
    this.#undo.title = view.undo ?? "";
    this.#stage.draw(hand);
    this.#bar.hidden = this.#stage.tabs.hidden = view.paused;
    this.#bar.draw(hand, { free: !this.#panel, first: this.#moments.hidden === true });
    document.title = script.my_turn && !view.gm ? "● Your turn - Blackbox" : "Blackbox";
  }

  /** @param {Choice} [choice] */
  #take(choice) {
    if (!choice) return;
    const { does, id, command } = choice;
    if (choice.barred) return notice(`${choice.barred}.`);
    if (does === "explain") return notice(`${choice.label}. ${choice.detail}`);
    if (!this.#panel?.holdsTyping) this.#show(null);
    this.#moments.pass();
    const { pages, downloads } = this.#hand.view.board;
    const page = pages?.find(({ title }) => title === id);
    const download = downloads?.find(({ name }) => name === id);
    if (does === "send" && command) {
      if (command.type === "pause") this.#seat.insist(command);
      else this.#seat.send(command);
      this.#aim("");
    } else if (does === "aim") this.#aim(id);
    else if (does === "form") this.#openForm(choice);
    else if (does === "file") askForFile(this.#seat, this.#hand.offer(id));
    else if (does === "look") this.#lookAt(id);
    else if (does === "read" && page) this.#show(reading(page));
    else if (does === "save" && download) saveFile(id, download.text, "text/plain");
    else if (does === "open") this.#open(id);
  }

  /** @param {string} typed */
  #answer(typed) {
    const question = this.#hand.view.question?.id;
    this.#moments.pass();
    this.#seat.send({ type: "answer", question, value: typed.trim() || undefined });
  }

  /** An open form is put away, since the targets need the screen. @param {string} offer */
  #aim(offer) {
    if (offer) this.#show(null);
    Object.assign(this.#hand, { aiming: offer, pointed: "" });
    if (offer && (this.#hand.targets.size || this.#hand.view.board.map))
      this.#stage.turnTo("Field");
    this.#draw();
  }

  /** @param {string} id */
  #press(id) {
    const target = this.#hand.targets.get(id);
    if (target) return this.#take(target);
    const again = id === this.#hand.picked && this.#stage.tabs.offsetHeight === 0;
    this.#lookAt(again ? "" : id, !this.#hand.view.board.map);
  }

  /** @param {string} id */
  #pointAt(id) {
    this.#hand.pointed = id;
    this.#bar.showWorking(this.#hand);
  }

  /** @param {string} id */
  #lookAt(id, turnToIt = true) {
    Object.assign(this.#hand, { aiming: "", picked: id });
    if (!this.#panel?.holdsTyping) this.#show(null);
    if (id && turnToIt) this.#stage.turnTo("Me");
    announce(this.#hand.cards.get(id)?.name ?? "");
    this.#draw();
  }

  /** @param {Choice} [choice] @param {string} [only] */
  #openForm(choice, only) {
    if (!choice) return;
    const [seat, title] = [this.#seat, choice.prompt || choice.label];
    const close = () => this.#panel === form && this.#show(null);
    /** @type {Panel} */
    const form = choice.id
      ? offerForm(seat, close, title, choice.id, only)
      : answerForm(seat, close, title);
    this.#show(form);
  }

  /** @param {typeof menu} kind */
  #openList(kind) {
    const own = Object.keys(this.#screensOwn).map((id) => {
      const group = this.#hand.script.groups.at(-1);
      return { id, label: id, does: "open", place: "menu", group };
    });
    const panel = kind(this.#hand.unit, own, (choice) => this.#take(choice));
    this.#show(panel.title === this.#panel?.title ? null : panel);
  }

  /** @param {string} what */
  #open(what) {
    const note = this.#hand.view.notes.find(({ id }) => id === what);
    if (note) this.#show(notes(this.#seat, note));
    else if (what === "name") this.#show(naming(this.#seat, () => this.#show(null)));
    else if (what === "backup") this.#backUp();
    else if (what === "players") this.#show(players(this.#seat));
    else if (what === "limits") this.#show(limits(this.#seat));
    else if (what === "log") {
      this.#stage.turnTo("Log");
      this.#stage.log.query.focus();
    } else this.#screensOwn[what]?.();
  }

  /** @param {Panel | null} panel */
  #show(panel) {
    if (panel === this.#panel) return;
    const stage = this.#stage;
    if (!this.#panel) this.#tabBefore = stage.tab;
    this.#panel?.closing?.();
    this.#panel = panel;
    stage.panel = panel && framed(panel, () => this.#show(null));
    stage.turnTo(panel ? "Me" : this.#tabBefore);
    stage.element.classList.toggle("agreeing", Boolean(panel) && this.#hand.view.paused);
    if (panel) {
      this.#hand.aiming = "";
      this.#moments.pass();
      panel.follow?.(this.#hand.view, this.#hand.script);
    }
    this.#draw();
    (panel?.keyboard ?? stage.panel?.querySelector("div[tabindex]"))?.focus();
  }

  #backUp() {
    const seat = this.#seat;
    saveBackup((message) => seat.request(message), seat.view.listing.name || seat.game);
  }

  async #saveRecording() {
    const recording = await this.#seat.fetchRecording();
    if (recording) saveFile(`${this.#seat.game}-recording.json`, JSON.stringify(recording));
  }
}
