// A seat at a live table, the twin of ui/table/page.py. It draws the script, and keeps only which
// unit and offer are in hand.

import { saveBackup } from "../campaigns/backups.js";
import { keepAwake } from "../kit/awake.js";
import { button } from "../kit/buttons.js";
import { announce, el, notice, setText } from "../kit/dom.js";
import { words } from "../kit/facts.js";
import { saveFile } from "../kit/files.js";
import { hotkey } from "../kit/keys.js";
import { whenChanged } from "../kit/list.js";
import { openSettings } from "../kit/settings.js";
import { closeSheets } from "../kit/sheet.js";
import { speaker } from "../kit/speaker.js";
import { newAddressBox } from "../shell/sharing.js";
import { bar } from "./bar.js";
import { askForFile } from "./files.js";
import { Hand } from "./hand.js";
import { momentBand } from "./moments.js";
import { News } from "./news.js";
import { choosePortrait } from "./pictures.js";
import { form } from "./side/form.js";
import { finder, menu } from "./side/menu.js";
import { naming, noteDrafts, notes } from "./side/notes.js";
import { framed, reading } from "./side/panel.js";
import { limits, players } from "./side/players.js";
import { scenes } from "./side/scenes.js";
import { Tabletop } from "./tabletop.js";

/** @import {Choice, Script, View} from "wire/table" */
/** @import {Panel} from "./side/panel.js" */
/** @import {Seat} from "../games.js" */

/** With a unit's id after it, this names the choice of that unit's picture. */
const PORTRAIT = "portrait.";

/** @param {HTMLElement} root @param {Seat} seat */
export function mount(root, seat) {
  return new Table(root, seat);
}

class Table {
  #seat;
  #hand;
  #news;
  #tabletop;
  #lost;
  #notes;
  /** @type {Panel | null} */
  #panel = null;
  /** @type {import("./tabletop.js").Tab} Where a panel was opened from. */
  #tabBefore = "Field";
  /** @type {Map<string, Map<string, unknown>>} By offer, what is typed and not yet sent. */
  #drafts = new Map();
  /** @type {Record<string, () => unknown>} */
  #screensOwn = {
    "Save a recording": () => this.#saveRecording(),
    Settings: openSettings,
    [words.table.LEAVE]: () => this.#seat.leave(),
  };

  #heading = el("h1", { class: "caption" });
  #absence = el("p", { class: "absence", role: "status" });
  #undo = button("Undo", () => this.#seat.send(this.#seat.script.undo.command), {
    action: "table_undo",
    bare: true,
  });
  #moments = momentBand(() => {
    this.#news.moments.shift();
    this.#draw();
  });
  #bar = bar(
    (choice) => this.#take(choice),
    (id) => this.#pointAt(id),
    (typed) => this.#answer(typed),
  );
  /** @type {string[]} The occasions of the last script's summonses. */
  #summoned = [];
  /** @type {Panel | null} */
  #scenes = null;
  #pause = whenChanged((page) => page && this.#stop(page));

  /** @param {HTMLElement} root @param {Seat} seat */
  constructor(root, seat) {
    this.#seat = seat;
    this.#hand = new Hand(seat.view, seat.script);
    this.#news = new News(seat.view);
    this.#undo.classList.add("undo");
    this.#lost = newAddressBox(seat);
    this.#notes = noteDrafts(seat, (id) => this.#open(id));
    this.#tabletop = new Tabletop(seat, {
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
    this.#tabletop.element.prepend(this.#moments);
    const { element, tabs } = this.#tabletop;
    const parts = [
      header,
      this.#absence,
      this.#notes.element,
      element,
      this.#lost,
      this.#bar,
      tabs,
    ];
    const screen = el("div", { class: "table-screen column" }, ...parts);
    hotkey(screen, "table_next_unit", () => this.#lookAt(this.#hand.nextUnit));
    hotkey(screen, "pause", () => this.#openList(menu));
    root.append(screen);
    keepAwake(true);
  }

  update() {
    /** @type {{view: View, script: Script}} */
    const { view, script } = this.#seat;
    const [before, news] = [this.#hand.view, this.#news];
    this.#hand.follow(view, script, this.#tabletop.parts.sheet.typing());
    news.follow(view, script);
    if (news.told) announce(news.told);
    if (news.sound && !this.#seat.fresh) speaker.play(news.sound);
    if (view.gm !== before.gm || view.may_roll !== before.may_roll) {
      // No secret stays on screen.
      this.#tabletop.log.forget();
      this.#show(null);
      this.#drafts.clear();
      this.#scenes = null;
    }
    if (news.lines.some(({ whisper }) => whisper)) this.#tabletop.whispered();
    const threw = before.question?.mine && before.question.field?.kind === "dice";
    const rolled = news.lines.find(({ roll }) => roll);
    if (rolled) this.#tabletop.land(threw ? rolled : undefined);
    this.#panel?.follow?.(view, script);
    this.#pause(script.pause);
    this.#draw();
    this.#heed(script.summonses);
  }

  destroy() {
    this.#moments.destroy();
    document.title = "Blackbox";
  }

  /** @param {import("wire/table").Page} pause */
  #stop({ title, paragraphs }) {
    closeSheets();
    announce([title, ...paragraphs].join(". "));
    if (!this.#seat.fresh) speaker.play("pause");
    this.#tabletop.element.classList.remove("agreeing");
  }

  /**
   * An open panel is left alone until it closes, and so is somebody who is typing.
   * @param {import("wire/table").Summons[]} summonses
   */
  #heed(summonses) {
    const { tab } = summonses.find(({ occasion }) => !this.#summoned.includes(occasion)) ?? {};
    const typing = document.activeElement?.matches(":is(input, textarea):not(:placeholder-shown)");
    this.#summoned = summonses.map(({ occasion }) => occasion);
    if (tab && this.#panel) this.#tabBefore = tab;
    else if (tab && !typing) this.#tabletop.bringTo(tab);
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
    this.#notes.draw();
    this.#undo.set({ detail: script.undo?.detail, hidden: !view.gm, disabled: !script.undo });
    this.#undo.dataset.meaning = `undo ${script.undo?.command?.step}`;
    this.#tabletop.draw(hand);
    this.#bar.hidden = this.#tabletop.tabs.hidden = view.paused;
    this.#moments.draw(this.#news.moments, script.display);
    this.#bar.draw(hand, Boolean(this.#panel), this.#news.moments.length > 0);
    document.title = script.beckons ? `● ${words.table.YOUR_TURN} - Blackbox` : "Blackbox";
  }

  /** @param {Choice} [choice] */
  #take(choice) {
    if (!choice) return;
    const { does, id, command } = choice;
    if (choice.barred) return notice(`${choice.barred}.`);
    if (does === "explain") return notice(`${choice.label}. ${choice.detail}`);
    if (!this.#panel?.holdsTyping) this.#show(null);
    this.#news.moments = [];
    this.#tabletop.land();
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
    else if (does === "save" && download) saveFile(id, download.text, { type: "text/plain" });
    else if (does === "open") this.#open(id);
    this.#draw();
  }

  /** @param {string} typed */
  #answer(typed) {
    const question = this.#hand.view.question?.id;
    this.#news.moments = [];
    this.#seat.send({ type: "answer", question, value: typed.trim() || undefined });
    this.#draw();
  }

  /** An open form is put away, since the targets need the screen. @param {string} offer */
  #aim(offer) {
    if (offer) this.#show(null);
    this.#hand.aim(offer);
    if (offer && (this.#hand.targets.size || this.#hand.view.board.map))
      this.#tabletop.turnTo("Field");
    this.#draw();
  }

  /** @param {string} id */
  #press(id) {
    const target = this.#hand.targets.get(id);
    if (target) return this.#take(target);
    const again = id === this.#hand.picked && this.#tabletop.tabs.offsetHeight === 0;
    this.#lookAt(again ? "" : id, !this.#hand.view.board.map);
  }

  /** @param {string} id */
  #pointAt(id) {
    this.#hand.pointed = id;
    this.#bar.showWorking(this.#hand);
  }

  /** @param {string} id */
  #lookAt(id, turnToIt = true) {
    this.#hand.pick(id);
    if (!this.#panel?.holdsTyping) this.#show(null);
    if (id && turnToIt) this.#tabletop.turnTo("Me");
    const card = this.#hand.cards.get(id);
    if (card) announce(`${card.name}, ${card.face?.spoken}`);
    this.#draw();
  }

  /** @param {Choice} [choice] @param {string} [only] */
  #openForm(choice, only) {
    if (!choice) return;
    const touched = (choice.id && !only && this.#drafts.get(choice.id)) || new Map();
    const panel = form(this.#seat, choice, touched, () => this.#close(panel), only);
    this.#drafts.set(choice.id, touched);
    this.#show(panel);
  }

  /** @param {typeof menu} kind */
  #openList(kind) {
    /** @type {Choice[]} */
    const own = Object.keys(this.#screensOwn).map((id) => {
      const group = this.#hand.script.groups.at(-1);
      return { id, label: id, does: "open", place: "menu", group };
    });
    const panel = kind(this.#hand.unit, own, (choice) => this.#take(choice));
    this.#show(panel.title === this.#panel?.title ? null : panel);
  }

  /** @param {string} what */
  #open(what) {
    if (what.startsWith("notes.")) this.#show(notes(this.#notes.draft(what)));
    else if (what.startsWith(PORTRAIT)) choosePortrait(this.#seat, what.slice(PORTRAIT.length));
    else if (what === "scenes") {
      this.#scenes ??= scenes(this.#seat, () => this.#close(this.#scenes));
      this.#show(this.#scenes);
    } else if (what === "others") this.#hand.listOtherTargets();
    else if (what === "name") this.#show(naming(this.#seat, () => this.#show(null)));
    else if (what === "backup") this.#backUp();
    else if (what === "players") this.#show(players(this.#seat));
    else if (what === "limits") this.#show(limits(this.#seat));
    else if (what === "log") {
      this.#tabletop.turnTo("Log");
      this.#tabletop.log.query.focus();
    } else this.#screensOwn[what]?.();
  }

  /** @param {Panel | null} panel */
  #show(panel) {
    if (panel === this.#panel) return;
    const tabletop = this.#tabletop;
    if (!this.#panel) this.#tabBefore = tabletop.tab;
    this.#panel?.closing?.();
    this.#notes.save();
    this.#panel = panel;
    tabletop.panel = panel && framed(panel, panel.leave ?? (() => this.#close(panel)));
    tabletop.turnTo(panel ? "Me" : this.#tabBefore);
    tabletop.element.classList.toggle("agreeing", Boolean(panel) && this.#hand.view.paused);
    if (panel) {
      this.#hand.aim("");
      this.#news.moments = [];
      panel.follow?.(this.#hand.view, this.#hand.script);
    }
    this.#draw();
    (panel?.keyboard ?? tabletop.panel?.querySelector("div[tabindex]"))?.focus();
  }

  /** Another may have taken its place meanwhile. @param {Panel | null} panel */
  #close(panel) {
    if (panel === this.#panel) this.#show(null);
  }

  #backUp() {
    const seat = this.#seat;
    this.#notes.save();
    saveBackup(seat, seat.view.listing.name || seat.game);
  }

  async #saveRecording() {
    const recording = await this.#seat.fetchRecording();
    if (recording) saveFile(`${this.#seat.game}-recording.json`, JSON.stringify(recording));
  }
}
