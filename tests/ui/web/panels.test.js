// tests/ui/blackbox/test_panel_vectors.py holds the window to the same cases.

import "./facts.js";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { BUSY_MS, IDLE_MS, makeFeed } from "../../../ui/web/blackbox/panels/feed.js";
import { Body, pulseOf } from "../../../ui/web/blackbox/panels/pulse.js";
import { Bank, Loom, Tuner } from "../../../ui/web/blackbox/panels/puzzles.js";

const vectors = JSON.parse(readFileSync(new URL("../../vectors.json", import.meta.url)));
const PUZZLES = { cables: Loom, dials: Tuner, breakers: Bank };

function seeded(seed) {
  let state = seed + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

test("a signal gives a pulse", () => {
  for (const { signal, pulse } of vectors.pulse) assert.deepEqual(pulseOf(signal), pulse);
});

test("a pulse gives a line", () => {
  const reading = ([beats, breaths, strength]) => ({ beats, breaths, strength });
  for (const each of vectors.heart) {
    const body = new Body(reading(each.body));
    let [beats, last] = [0, null];
    for (let n = 0; n < each.steps; n++) {
      last = body.live(each.seconds);
      body.approach(reading(each.wanted), each.seconds);
      beats += last.spiked;
    }
    const got = [beats, body.bpm, body.chest, ...last.line.flat()];
    const wanted = [each.beats, each.bpm, each.chest, ...each.last_line];
    assert.deepEqual(
      got.map((n, at) => (Math.abs(n - wanted[at]) < 1e-4 ? wanted[at] : n)),
      wanted,
    );
  }
});

for (const { name, kind, before, moves, after, solved } of vectors.puzzles) {
  test(name, () => {
    const puzzle = new PUZZLES[kind](seeded(0));
    assert.ok(puzzle.restore(before));
    for (const [move, ...numbers] of moves) puzzle[move === "turn" ? "turnTo" : move](...numbers);
    assert.deepEqual([puzzle.numbers(), puzzle.solved], [after, solved]);
  });
}

for (const { name, kind, numbers } of vectors.refused_puzzles) {
  test(`${name} changes nothing`, () => {
    const puzzle = new PUZZLES[kind](seeded(0));
    const before = puzzle.numbers();
    assert.equal(puzzle.restore(numbers), false);
    assert.deepEqual(puzzle.numbers(), before);
  });
}

test("new work is never already done, and the camera can show it", () => {
  const random = seeded(0);
  for (const Puzzle of Object.values(PUZZLES)) {
    for (let n = 0; n < 300; n++) {
      const puzzle = new Puzzle(random);
      assert.ok(!puzzle.solved && new Puzzle(random).restore(puzzle.numbers()));
    }
  }
});

test("the feed carries only what is on, and falls quiet when the hands do", (t) => {
  const timers = new Map();
  t.mock.method(globalThis, "setInterval", (step, period) => timers.set(step, period) && step);
  t.mock.method(globalThis, "clearInterval", (step) => timers.delete(step));
  const step = () => [...timers.keys()][0]();
  const [sent, hand] = [[], [0, 0]];
  const panel = { snapshot: () => [...hand] };
  const feed = makeFeed({ send: (signal) => sent.push(signal), panel: () => panel });
  feed.setMood("hurt");
  assert.equal(timers.size, 0);

  feed.follow({ camera: true, vitals: false, working: false });
  step();
  assert.deepEqual(sent, [{ panel: [0, 0] }]);

  feed.follow({ camera: false, vitals: true, working: false });
  for (; hand[0] < 30; hand[0]++) step();
  assert.deepEqual([sent.at(-1), ...timers.values()], [{ effort: 70, mood: "hurt" }, BUSY_MS]);
  for (let n = 0; n < 90; n++) step();
  assert.deepEqual([sent.at(-1), ...timers.values()], [{ effort: 0, mood: "hurt" }, IDLE_MS]);

  feed.destroy();
  assert.equal(timers.size, 0);
});
