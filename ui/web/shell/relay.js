// What plain HTTP can learn of the relay, where a browser says nothing of why a socket failed.

import { linkOf } from "../client/invite.js";

/** @import {Door} from "wire/protocol" */

const PATIENCE_MS = 8000;
const GONE =
  "The host cannot be reached. Check your connection, and that their game is still open. " +
  "An invite for the same network works only on their Wi-Fi.";
const BUSY = "The relay is too busy, or this network blocks games. Try again in a minute.";

export const { reloadIfOutdated } = loader;

/**
 * It takes no seat, and sends no token.
 * @param {import("../client/invite.js").Invite} invite
 * @returns {Promise<Door | {code: string, message: string}>}
 */
export async function lookAtDoor(invite) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    return await (await fetch(`${linkOf(invite)}?door`, { signal })).json();
  } catch {
    return { code: "cut_off", message: GONE };
  }
}

/** @param {import("../client/client.js").Refusal} refusal */
export async function explain({ code, message }) {
  if (code !== "cut_off") return message;
  return (await loader.servedVersion()) ? BUSY : GONE;
}
