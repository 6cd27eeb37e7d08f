// tests/net/test_invite.py holds the window to the same cases.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { linkOf, readCodeAlone, readInvites } from "../../../ui/web/client/invite.js";

const vectors = JSON.parse(readFileSync(new URL("../../invite_vectors.json", import.meta.url)));
const linksIn = (pasted) => readInvites(pasted).invites.map(linkOf);

test("an invite is read as people paste it", () => {
  for (const { name, pasted, invites } of vectors.invites) {
    assert.deepEqual(linksIn(pasted), invites, name);
    assert.deepEqual(linksIn(`Hi! ${pasted} (see you at 8)`), invites, name);
  }
});

test("a line may wrap anywhere", () => {
  for (const { whole, gap, invite } of vectors.wrapped) {
    for (let at = 0; at < whole.length; at++) {
      assert.deepEqual(linksIn(whole.slice(0, at) + gap + whole.slice(at)), [invite]);
    }
  }
});

test("what is not an invite is told why", () => {
  for (const { pasted, problem } of vectors.problems) {
    assert.deepEqual(readInvites(pasted), { invites: [], problem }, pasted);
  }
});

test("a code is read as people type it", () => {
  const code = "7K3M01XZ";
  const typed = [
    " 7k3m-olxz ",
    `code: ${code}`,
    `"${code}".`,
    `“${code}”`,
    `The code is '${code}'`,
  ];
  for (const each of typed) assert.equal(readCodeAlone(each), code, each);
  assert.equal(readCodeAlone("code-1234"), "C0DE1234");
  for (const each of ["", "7K3M01X", "7K3M01XZ9", "7K3M01XU", `http://ab:80/rooms/${code}`]) {
    assert.equal(readCodeAlone(each), null, each);
  }
});
