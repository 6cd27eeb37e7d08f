// tests/ui/test_presses.py holds the window to the same cases.

import "./facts.js";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Sight } from "../../../ui/web/kit/sight.js";

const cases = JSON.parse(readFileSync(new URL("../sight.json", import.meta.url)));
const boxAt = (left) => ({ left, top: 0, right: left + 100, bottom: 50 });

for (const [name, steps] of Object.entries(cases)) {
  test(name, () => {
    const sight = new Sight();
    sight.look(new Map([["first", ["screen", boxAt(900)]]]), -10_000);
    for (const [at, verb, what, allowed] of steps) {
      if (verb === "show") {
        const shown = Object.entries(what).map(([key, [means, x]]) => [key, [means, boxAt(x)]]);
        sight.look(new Map(shown), at);
      } else if (verb === "key") {
        assert.equal(sight.allowsKey(what, at), allowed, at);
      } else {
        assert.equal(sight.allowsPointer(what, sight.touch(at)), allowed, at);
        if (allowed) sight.use(what, at, verb === "step");
      }
    }
  });
}
