// tests/games/blackbox/test_script.py holds the window to the same cases.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Dealer } from "../../../ui/web/blackbox/dealer.js";
import { minutes, Prompter, repairLeft } from "../../../ui/web/blackbox/prompter.js";
import { tidy } from "../../../ui/web/blackbox/tidy.js";

const vectors = JSON.parse(readFileSync(new URL("../../vectors.json", import.meta.url)));

for (const { name, script, steps } of vectors.prompter) {
  test(name, () => {
    const prompter = new Prompter();
    for (const step of steps) {
      if ("choose" in step) prompter.choose(step.choose);
      const now = { ...script, ...step.script };
      const prompt = prompter.prompt(now, step.now, step.left ?? null, step.unlinked, step.missed);
      const found = {
        cue: prompt.cue.text,
        acts: prompt.acts.map(({ label }) => label),
        new: prompt.happenings.map(({ id }) => id),
        films: prompt.happenings.flatMap(({ picture }) => picture ?? []),
        overdue: prompt.overdue?.label ?? null,
        wait: prompt.waitMs,
      };
      assert.deepEqual(found, { ...found, ...step.gives });
    }
  });
}

for (const { name, seen, deck, steps } of vectors.dealer) {
  test(name, () => {
    const dealer = new Dealer(seen);
    for (const { now, ask, speech, busy, listening, gives } of steps) {
      if (ask) dealer.ask();
      if (speech) dealer.hearSpeech(now);
      const wait = dealer.follow(busy ? undefined : { ...deck, listening }, now);
      assert.deepEqual([dealer.showing, wait], gives);
    }
  });
}

test("the repair's timer turns with the countdown", () => {
  for (const [spare_ms, left, toGo] of vectors.repair_left) {
    assert.equal(repairLeft({ spare_ms }, left), toGo);
  }
});

test("last words are tidied as the relay tidies them", () => {
  for (const [typed, kept] of vectors.tidy) assert.equal(tidy(typed), kept);
});

test("a second that has begun counts whole", () => {
  const readings = [600_000, 599_001, 599_000, 1, 0, -5].map(minutes);
  assert.deepEqual(readings, ["10:00", "10:00", "9:59", "0:01", "0:00", "0:00"]);
});
