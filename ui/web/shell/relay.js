// What plain HTTP can learn of the relay, where a browser says nothing of why a socket failed.

const GONE =
  "The host cannot be reached. Check your connection, and that their game is still open. " +
  "An invite for the same network works only on their Wi-Fi.";
const BUSY = "The relay is too busy, or this network blocks games. Try again in a minute.";

/** What to do next, for the refusals whose own words do not say. @type {Record<string, string>} */
const ADVICE = {
  no_such_room: "No game has this code: it is mistyped, or has expired. Ask for a new invite.",
  room_full: "Every seat is taken. If one of them is yours, ask for it back.",
  taken_over: "Your seat has moved to another tab or device. You can close this one.",
};

export const { reloadIfOutdated } = loader;

/** @param {import("../client/client.js").Refusal} refusal */
export async function explain({ code, message }) {
  if (code === "cut_off") return (await loader.servedVersion()) ? BUSY : GONE;
  return ADVICE[code] ?? message;
}
