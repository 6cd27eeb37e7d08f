// How the map looks, with map.css. The sides differ in shape, and the covers in texture.

import { svg } from "../../kit/dom.js";
import { columnName, HEAVY, LIGHT, named } from "./squares.js";

export const RULER = 16;
/** A square's side in the drawing's own units, which the camera then scales. */
const SIDE = 40;
const SHAPES = {
  ally: "M20 3.5a16.5 16.5 0 1 0 .01 0z",
  foe: "M20 0l20 20-20 20-20-20z",
  neutral: "M5 5h30v30h-30z",
};

export class Drawing {
  /** The unit in hand. */
  selected = "";
  /** @type {Map<string, import("wire/table").Card>} They name the portraits. */
  cards = new Map();
  #picture = svg("image", { class: "laid", preserveAspectRatio: "none" });
  #floor = svg("rect", { class: "floor" });
  #layers = svg("g");
  #tokens = svg("g");
  /** @type {Map<string, SVGGElement>} Kept, so that a screen reader does not lose its place. */
  #drawn = new Map();
  #badges = svg("g", { class: "badges", "aria-hidden": true });
  #thumbs = svg("g", { class: "thumbs" });
  #world = svg("g", {}, this.#floor, this.#picture, this.#layers, this.#tokens);
  #frame = svg("svg", { x: RULER, y: RULER }, this.#world, this.#badges, this.#thumbs);
  #rulers = svg("g", { class: "rulers", "aria-hidden": true });
  #hatch = svg(
    "pattern",
    { id: "map-hatch", width: SIDE / 4, height: SIDE / 4, patternUnits: "userSpaceOnUse" },
    svg("path", { d: "M0 10L10 0M-1 1l2-2M9 11l2-2" }),
  );
  element = svg("svg", {}, this.#hatch, this.#rulers, this.#frame);
  #camera;
  #pointer;
  #show;

  /**
   * @param {import("./camera.js").Camera} camera @param {import("./pointer.js").Pointer} pointer
   * @param {import("../pictures.js").Gallery} show
   */
  constructor(camera, pointer, show) {
    this.#camera = camera;
    this.#pointer = pointer;
    this.#show = show;
  }

  draw() {
    const { columns, rows } = this.#camera;
    const { map, aim, cursor, surveyed } = this.#pointer;
    const [width, height] = [columns * SIDE, rows * SIDE];
    for (const each of [this.#floor, this.#picture]) set(each, { width, height });
    this.#show(this.#picture, map.picture);
    const bands = aim?.reach ?? [];
    const safe = bands.flatMap(({ risky, squares }) => (risky ? [] : squares)).map(named);
    const risky = bands.flatMap(({ risky, squares }) => (risky ? squares : [])).map(named);
    const lines = [
      ...Array.from({ length: columns + 1 }, (_, x) => `M${x * SIDE} 0v${height}`),
      ...Array.from({ length: rows + 1 }, (_, y) => `M0 ${y * SIDE}h${width}`),
    ];
    const [light, heavy] = [boxes(this.#covered(LIGHT)), this.#covered(HEAVY)];
    // From the bottom up, by their classes in map.css.
    const layers = {
      casing: lines.join(""),
      lines: lines.join(""),
      shade: light,
      light,
      heavy: boxes(heavy),
      walls: outline(heavy),
      reach: boxes(safe),
      risky: boxes(risky),
      edge: outline([...safe, ...risky]),
      [surveyed?.barred ? "blast barred" : "blast"]: boxes((surveyed?.squares ?? []).map(named)),
      cursor: boxes(cursor ? [cursor] : []),
    };
    Object.entries(layers).forEach(([look, d], n) => {
      set(this.#layers.children[n] ?? this.#layers.appendChild(svg("path")), { class: look, d });
    });
    this.#drawTokens();
    this.place();
  }

  /** All that a pan or a zoom changes. */
  place() {
    const { left, top, cell, width, height, columns, rows } = this.#camera;
    set(this.#frame, { width, height });
    set(this.#world, { transform: `translate(${left} ${top}) scale(${cell / SIDE})` });
    const every = 1 + Math.floor(18 / cell);
    const labels = [];
    for (let index = 0; index < Math.max(columns, rows); index += every) {
      const [x, y] = [left + (index + 0.5) * cell, top + (index + 0.5) * cell];
      if (index < columns && x > 0 && x < width) {
        labels.push(text(columnName(index), x + RULER, Math.max(top, 0) + RULER / 2));
      }
      if (index < rows && y > 0 && y < height) {
        labels.push(text(`${index + 1}`, Math.max(left, 0) + RULER / 2, y + RULER));
      }
    }
    this.#rulers.replaceChildren(...labels);
    this.#thumbs.replaceChildren(...this.#camera.thumbs.map((box) => svg("rect", box)));
    this.#badges.replaceChildren(...this.#pointer.map.tokens.flatMap((each) => this.#badge(each)));
  }

  /** @param {string} ground */
  #covered(ground) {
    const { map, brush, stroke } = this.#pointer;
    return map.ground.flatMap((row, y) =>
      [...row].flatMap((held, x) => {
        const wet = stroke.size && stroke.has(`${columnName(x)}${y + 1}`);
        return (wet ? brush : held) === ground ? [{ x, y }] : [];
      }),
    );
  }

  #drawTokens() {
    const groups = new Map(this.#pointer.map.tokens.map((each) => [each.id, this.#token(each)]));
    if ([...groups.keys()].join() !== [...this.#drawn.keys()].join()) {
      this.#tokens.replaceChildren(...groups.values());
    }
    this.#drawn = groups;
  }

  /** @param {import("wire/table").Token} token */
  #token(token) {
    const { held, carrying, cursor, targets, surveyed } = this.#pointer;
    const { x, y } = (carrying && token.id === held && cursor) || named(token.square);
    const lit = targets.has(token.id) || surveyed?.units?.includes(token.id);
    const chosen = [this.selected, held].includes(token.id);
    const looks = [token.side, token.state, token.hidden && "unrevealed", chosen && "chosen"];
    const about = [token.note, targets.get(token.id)?.odds, token.state === "out" && "out"];
    const group = this.#drawn.get(token.id) ?? svg("g", { role: "button" });
    set(group, {
      class: ["piece", ...looks].filter(Boolean).join(" "),
      transform: `translate(${x * SIDE} ${y * SIDE})`,
      "data-square": token.square,
      "aria-label": [`${token.name} on ${token.square}`, ...about].filter(Boolean).join(", "),
    });
    const mark = text(token.state === "out" ? "×" : token.mark, SIDE / 2, SIDE / 2);
    mark.classList.toggle("long", token.mark.length > 2);
    const portrait = token.state === "out" ? "" : this.cards.get(token.id)?.face?.picture;
    group.replaceChildren(
      svg("rect", { class: lit ? "target" : "", width: SIDE, height: SIDE }),
      svg("path", { d: SHAPES[token.side] }),
      mark,
      this.#show(group.querySelector("image") ?? portraitImage(), portrait),
      ...(token.health === undefined ? [] : [bar("lost", 100), bar("health", token.health)]),
    );
    return group;
  }

  /** @param {import("wire/table").Token} token */
  #badge(token) {
    const odds = this.#pointer.targets.get(token.id)?.odds;
    if (!odds) return [];
    const [{ left, top, cell }, at] = [this.#camera, named(token.square)];
    const [x, y] = [left + (at.x + 0.5) * cell, Math.max(top + at.y * cell - 14, 0)];
    const width = 8 * odds.length + 4;
    return [svg("rect", { x: x - width / 2, y, width, height: 14 }), text(odds, x, y + 7)];
  }
}

/** It covers a token's letters, and leaves its rim. */
function portraitImage() {
  const [corner, side] = [SIDE * 0.17, SIDE * 0.66];
  const box = { x: corner, y: corner, width: side, height: side };
  return svg("image", { ...box, preserveAspectRatio: "xMidYMid slice" });
}

/** @param {{x: number, y: number}[]} squares */
function boxes(squares) {
  return squares.map(({ x, y }) => `M${x * SIDE} ${y * SIDE}h${SIDE}v${SIDE}h-${SIDE}z`).join("");
}

/** Their edge, since a tint alone can be lost on a picture. @param {{x: number, y: number}[]} squares */
function outline(squares) {
  const inside = new Set(squares.map(({ x, y }) => `${x} ${y}`));
  const sides = squares.flatMap(({ x, y }) => [
    [`${x} ${y - 1}`, `M${x * SIDE} ${y * SIDE}h${SIDE}`],
    [`${x + 1} ${y}`, `M${(x + 1) * SIDE} ${y * SIDE}v${SIDE}`],
    [`${x} ${y + 1}`, `M${x * SIDE} ${(y + 1) * SIDE}h${SIDE}`],
    [`${x - 1} ${y}`, `M${x * SIDE} ${y * SIDE}v${SIDE}`],
  ]);
  return sides.map(([by, line]) => (inside.has(by) ? "" : line)).join("");
}

/** @param {string} words @param {number} x @param {number} y */
function text(words, x, y) {
  return svg("text", { x, y }, words);
}

/** @param {string} look @param {number} percent */
function bar(look, percent) {
  return svg("rect", { class: look, x: 4, y: 35, width: (32 * percent) / 100, height: 4 });
}

/** @param {Element} element @param {Record<string, string | number>} attributes */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
}
