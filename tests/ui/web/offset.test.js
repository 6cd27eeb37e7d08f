import assert from "node:assert/strict";
import test from "node:test";
import { ClockOffset } from "../../../ui/web/link/offset.js";

test("the quickest trips out and back count, even of different pings", () => {
  const offset = new ClockOffset();
  offset.sample(0, 1010, 90);
  offset.sample(100, 1180, 190);
  assert.equal(offset.millis, 1000);
});
