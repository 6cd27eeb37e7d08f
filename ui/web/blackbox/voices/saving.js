// What is made from a tape: a keepsake that speaks, and a podcast's files.

import { button } from "../../kit/buttons.js";
import { el, notice } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { fromBase64, saveFile } from "../../kit/files.js";
import { sheet } from "../../kit/sheet.js";
import { piecesOf } from "./store.js";
import { clipsOf } from "./tape.js";

/** @import {Clip, Keepsake} from "wire/keepsake" */

/** Samples a second, as in sounds/voices.py. */
const RATE = 24_000;
const WAV_HEADER_BYTES = 44;

/** @param {Keepsake} keepsake */
export async function saveKeepsake({ file_name, html, tape, runs }) {
  const clips = clipsOf(await piecesOf(tape), runs);
  const page = html.replace('id="clips">[]', () => `id="clips">${JSON.stringify(clips)}`);
  const note = clips.length ? "" : words.blackbox.NO_VOICES_HERE;
  return saveFile(file_name, page, { type: "text/html", note });
}

/** Each file has a button, since a phone saves only one at a press. @param {Keepsake} keepsake */
export async function offerPodcast({ file_name, labels, tape, runs }) {
  const clips = clipsOf(await piecesOf(tape), runs);
  if (!clips.length) return notice(words.blackbox.NO_VOICES_HERE);
  const name = file_name.replace(/\.html$/, "");
  /** @param {string} seat */
  function voiceButton(seat) {
    const save = button(`Save the ${seat}'s voice`, async () => {
      save.disabled = true;
      const theirs = clips.filter((clip) => clip.seat === seat);
      const sound = await asWav(theirs, runs[runs.length - 1]);
      save.disabled = false;
      saveFile(`${name}-${seat}.wav`, sound, { type: "audio/wav" });
    });
    return save;
  }
  sheet(
    "For a podcast",
    el("p", {}, words.blackbox.FOR_A_PODCAST),
    voiceButton("pilot"),
    voiceButton("mech"),
    button("Save the labels", () => saveFile(`${name}-labels.txt`, labels, { type: "text/plain" })),
  );
}

/** The whole game, with silence where there is no clip. @param {Clip[]} clips @param {number} end */
async function asWav(clips, end) {
  const frame = (/** @type {number} */ ms) => (ms * RATE) / 1000;
  const samples = new Int16Array(frame(end));
  const decoder = new OfflineAudioContext(1, 1, RATE);
  for (const { at, begins, ends, sound } of clips) {
    const decoded = await decoder.decodeAudioData(fromBase64(sound).buffer).catch(() => null);
    const heard = decoded?.getChannelData(0).subarray(frame(begins - at), frame(ends - at)) ?? [];
    const loudness = (/** @type {number} */ each) => Math.max(-1, Math.min(each, 1)) * 0x7fff;
    samples.set(Int16Array.from(heard, loudness), frame(begins));
  }
  return new Blob([wavHeader(samples.byteLength), samples]);
}

/** For one channel of 16 bits. @param {number} bytes */
function wavHeader(bytes) {
  const word = (/** @type {number} */ value) => new Uint32Array([value]);
  const [pcm, channels, frameBytes, bits] = [1, 1, 2, 16];
  return new Blob([
    ...["RIFF", word(WAV_HEADER_BYTES - 8 + bytes), "WAVE"],
    ...["fmt ", word(16), new Uint16Array([pcm, channels]), word(RATE), word(RATE * frameBytes)],
    ...[new Uint16Array([frameBytes, bits]), "data", word(bytes)],
  ]);
}
