// tests/net/test_vectors.py holds the window's client to the same vectors.

import "./facts.js";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Backoff, Client, PACE } from "../../../ui/web/client/client.js";
import { ClockOffset } from "../../../ui/web/client/offset.js";

globalThis.crypto ??= (await import("node:crypto")).webcrypto; // For Node 18.

const vectors = JSON.parse(readFileSync(new URL("../../vectors.json", import.meta.url)));
const INVITE = "http://relay.test:8309/rooms/7K3M01XZ";
const CREATE = { type: "create", token: "secret", game: "blackbox", understands: ["script"] };

/** The relay's end of each socket that a link opens. */
function dial(t, pace = {}) {
  const sockets = [];
  globalThis.WebSocket = class {
    OPEN = 1;
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send(frame) {
      this.sent.push(JSON.parse(frame));
    }
    close() {
      this.readyState = 3;
    }
    open() {
      this.readyState = 1;
      this.onopen();
    }
    say(type, fields) {
      this.onmessage?.({ data: JSON.stringify({ type, ...fields }) });
    }
    seat(ahead = 0) {
      this.open();
      this.say("welcome", { game: "blackbox", seat: "mech" });
      this.say("view", { view: {} });
      const now = performance.now();
      this.say("pong", { sent: now, now: now + ahead });
    }
    of(type) {
      return this.sent.filter((message) => message.type === type);
    }
  };
  const heard = { refusal: null };
  const listener = { changed() {}, told() {}, gaveUp: (refusal) => (heard.refusal = refusal) };
  const link = new Client(INVITE, CREATE, listener, { ...PACE, firstRetry: 1, ...pace });
  t.after(() => link.close());
  return { link, sockets, heard };
}

async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    assert.ok(tries < 5000, "it never happened");
    await sleep(1);
  }
}

for (const { name, pongs, offsets } of vectors.offset) {
  test(`offset: ${name}`, () => {
    const offset = new ClockOffset();
    const after = (pong) => {
      offset.sample(...pong);
      return offset.millis;
    };
    assert.deepEqual(pongs.map(after), offsets);
  });
}

for (const { name, first, longest, chance, lasted, waits } of vectors.backoff) {
  test(`backoff: ${name}`, () => {
    const backoff = new Backoff(first, longest);
    const waited = lasted.map((each) => Math.round(backoff.wait(each, chance)));
    assert.deepEqual(waited, waits);
  });
}

for (const { name, seated, refused, code, then } of vectors.closes) {
  test(`closes: ${name}`, async (t) => {
    const { sockets, heard } = dial(t, { firstTries: 1 });
    if (seated) sockets[0].seat();
    else sockets[0].open();
    if (refused) sockets[0].say("refused", { id: null, code: refused, message: "No." });
    sockets[0].onclose({ code });
    await until(() => heard.refusal || sockets[1]);
    assert.equal(heard.refusal ? "gives up" : "returns", then);
    if (heard.refusal) return assert.equal(heard.refusal.code, refused ?? "cut_off");
    sockets[1].open();
    const join = { type: "join", protocol: 1, token: "secret", understands: ["script"] };
    assert.deepEqual(sockets[1].sent[0], join);
  });
}

test("an unanswered command goes again under its id, to expire by the new clock", async (t) => {
  const { link, sockets } = dial(t);
  sockets[0].seat();
  const done = link.command({ type: "ready" });
  link.distrust(false);
  sockets[1].seat(3_600_000);
  const [[first], [again]] = sockets.map((socket) => socket.of("command"));
  assert.equal(again.id, first.id);
  assert.ok(Math.abs(again.expires - first.expires - 3_600_000) < 1000);
  sockets[1].say("ack", { id: again.id });
  await done;
});

test("a command that never left goes stale, and one that insists waits", async (t) => {
  const { link, sockets } = dial(t);
  sockets[0].seat();
  link.distrust(false);
  link.command({ type: "pause" }, null).catch(() => {});
  await assert.rejects(link.command({ type: "eject" }, 1), { code: "stale" });
  sockets[1].seat();
  const sent = sockets[1].of("command").map(({ command }) => command.type);
  assert.deepEqual(sent, ["pause"]);
});

test("a socket that hangs without closing is given up for another", async (t) => {
  const { link, sockets } = dial(t, { firstPings: 1, unsteady: 2, dead: 10 });
  sockets[0].seat();
  await until(() => sockets[1]);
  assert.match(link.trouble, /Still trying/);
  sockets[1].seat();
  assert.equal(link.trouble, null);
});

test("a page that reconnects while hidden says again that it is quiet", (t) => {
  const { link, sockets } = dial(t);
  sockets[0].seat();
  link.distrust(true);
  sockets[1].seat();
  assert.equal(sockets[1].of("quiet").length, 1);
});

test("a first connection is tried three times before it is given up", async (t) => {
  const { sockets, heard } = dial(t);
  for (const number of [0, 1, 2]) {
    assert.equal(heard.refusal, null);
    await until(() => sockets[number]);
    sockets[number].onclose({ code: 1006 });
  }
  assert.equal(heard.refusal.code, "cut_off");
});

for (const { name, pongs, settled } of vectors.settling) {
  test(`settling: ${name}`, () => {
    const offset = new ClockOffset();
    const seen = pongs.map((pong) => {
      offset.sample(...pong);
      return offset.settled;
    });
    assert.deepEqual(seen, settled);
  });
}

test("a recording is fetched in parts, and joined", async (t) => {
  const { link, sockets } = dial(t);
  sockets[0].seat();
  const fetching = link.fetchRecording();
  for (const [number, log] of [["a", "b"], ["c"]].entries()) {
    await until(() => sockets[0].of("fetch_recording")[number]);
    const { id, after } = sockets[0].of("fetch_recording")[number];
    assert.equal(after, 2 * number);
    sockets[0].say("recording", { id, recording: { game: "g", log }, more: number === 0 });
  }
  assert.deepEqual(await fetching, { game: "g", log: ["a", "b", "c"] });
});
