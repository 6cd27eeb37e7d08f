// The work on each panel, apart from how it looks: the twin of puzzles.py. `restore` takes numbers
// from anyone, so it changes nothing unless they make sense. See docs/panels.md.

/** @typedef {() => number} Random From 0 up to 1. */
/** @typedef {Loom | Tuner | Bank} Puzzle */

/** @param {number} count */
export const range = (count) => [...Array(count).keys()];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(random: Random, low: number, high: number) => number} */
const between = (random, low, high) => low + Math.floor(random() * (high - low + 1));

/** @type {(random: Random, values: number[], count: number) => number[]} */
function sample(random, values, count) {
  const left = [...values];
  return range(count).flatMap(() => left.splice(between(random, 0, left.length - 1), 1));
}

/** Each cable belongs in the socket that bears its mark. */
export class Loom {
  static SIZE = 5;

  /** @param {Random} random */
  constructor(random) {
    this.random = random;
    /** For each socket, the cable that it wants. */
    this.marks = sample(random, range(Loom.SIZE), Loom.SIZE);
    /** @type {(number | null)[]} For each socket, the cable that it has. */
    this.plugged = [...this.marks];
    /** @type {number | null} */
    this.held = null;
    this.renew();
  }

  get solved() {
    return this.marks.every((_, socket) => this.isRight(socket));
  }

  /** @param {number} socket */
  isRight(socket) {
    return this.plugged[socket] === this.marks[socket];
  }

  /** @param {number} cable */
  socketOf(cable) {
    return this.plugged.includes(cable) ? this.plugged.indexOf(cable) : null;
  }

  /** @param {number} cable */
  take(cable) {
    this.plugged = this.plugged.map((other) => (other === cable ? null : other));
    this.held = cable;
  }

  drop() {
    this.held = null;
  }

  /** Puts the held cable in. Any that was there falls loose. @param {number} socket */
  plug(socket) {
    this.plugged[socket] = this.held;
    this.held = null;
  }

  renew() {
    const sockets = range(Loom.SIZE);
    while (sockets.filter((socket) => this.isRight(socket)).length > 1) {
      this.marks = sample(this.random, this.marks, Loom.SIZE);
    }
    for (const socket of sample(this.random, sockets, between(this.random, 1, 2))) {
      this.plugged[socket] = null;
    }
  }

  numbers() {
    return [...this.marks, ...this.plugged, this.held].map((cable) => cable ?? Loom.SIZE);
  }

  /** @param {number[]} numbers */
  restore(numbers) {
    const marks = numbers.slice(0, Loom.SIZE);
    const places = numbers.slice(Loom.SIZE).map((cable) => (cable === Loom.SIZE ? null : cable));
    const cables = places.filter((cable) => cable !== null);
    if (
      places.length !== Loom.SIZE + 1 ||
      !range(Loom.SIZE).every((cable) => marks.includes(cable)) ||
      marks.filter((cable) => cables.includes(cable)).length !== cables.length
    ) {
      return false;
    }
    this.marks = marks;
    this.plugged = places.slice(0, Loom.SIZE);
    this.held = places[Loom.SIZE];
    return true;
  }
}

/** Each dial has one right notch. The shape of the wave is only for variety. */
export class Tuner {
  static DIALS = 3;
  static NOTCHES = 13;
  static SHAPES = 4;

  /** @param {Random} random */
  constructor(random) {
    this.random = random;
    this.settings = range(Tuner.DIALS).map(() => between(random, 0, Tuner.NOTCHES - 1));
    this.targets = [...this.settings];
    this.shape = 0;
    this.renew();
  }

  get solved() {
    return this.settings.every((notch, dial) => notch === this.targets[dial]);
  }

  /**
   * Whether the dial moved: it has a stop at each end.
   * @param {number} dial
   * @param {number} notch
   */
  turnTo(dial, notch) {
    const before = this.settings[dial];
    this.settings[dial] = clamp(notch, 0, Tuner.NOTCHES - 1);
    return this.settings[dial] !== before;
  }

  renew() {
    const inside = range(Tuner.NOTCHES).slice(1, -1);
    this.targets = this.settings.flatMap((setting) => {
      const far = inside.filter((notch) => Math.abs(notch - setting) > 1);
      return sample(this.random, far, 1);
    });
    this.shape = (this.shape + between(this.random, 1, Tuner.SHAPES - 1)) % Tuner.SHAPES;
  }

  numbers() {
    return [...this.settings, ...this.targets, this.shape];
  }

  /** @param {number[]} numbers */
  restore(numbers) {
    const limits = [...Array(2 * Tuner.DIALS).fill(Tuner.NOTCHES), Tuner.SHAPES];
    if (numbers.length !== limits.length || numbers.some((number, n) => number >= limits[n])) {
      return false;
    }
    this.settings = numbers.slice(0, Tuner.DIALS);
    this.targets = numbers.slice(Tuner.DIALS, -1);
    this.shape = numbers[2 * Tuner.DIALS];
    return true;
  }
}

/** Throwing a breaker also throws those beside it. Every one should be on. */
export class Bank {
  static ROWS = 2;
  static COLUMNS = 7;
  static SIZE = Bank.ROWS * Bank.COLUMNS;

  /** @param {Random} random */
  constructor(random) {
    this.random = random;
    /** @type {boolean[]} */
    this.on = [];
    this.renew();
  }

  get solved() {
    return this.on.every(Boolean);
  }

  /** @param {number} row */
  row(row) {
    return range(Bank.COLUMNS).map((column) => row * Bank.COLUMNS + column);
  }

  /** The breaker and its neighbours. @param {number} breaker */
  linked(breaker) {
    const row = this.row(Math.floor(breaker / Bank.COLUMNS));
    return row.filter((other) => Math.abs(other - breaker) <= 1);
  }

  /** @param {number} breaker */
  throw(breaker) {
    for (const other of this.linked(breaker)) this.on[other] = !this.on[other];
  }

  renew() {
    this.on = Array(Bank.SIZE).fill(true);
    for (const row of range(Bank.ROWS)) {
      for (const breaker of sample(this.random, this.row(row), between(this.random, 2, 3))) {
        this.throw(breaker);
      }
    }
  }

  numbers() {
    return this.on.map(Number);
  }

  /** @param {number[]} numbers */
  restore(numbers) {
    if (numbers.length !== Bank.SIZE || numbers.some((number) => number > 1)) return false;
    this.on = numbers.map(Boolean);
    return true;
  }
}
