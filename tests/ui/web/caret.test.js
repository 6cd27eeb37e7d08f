// tests/ui/table/test_drafts.py holds the window to the same cases. A bar marks the caret.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { caretIn } from "../../../ui/web/table/side/caret.js";

const vectors = JSON.parse(readFileSync(new URL("../../vectors.json", import.meta.url)));

for (const [was, now] of vectors.caret) {
  test(`the caret of ${JSON.stringify(was)} stays with its text`, () => {
    assert.equal(caretIn(now.replace("|", ""), ...was.split("|")), now.indexOf("|"));
  });
}
