// Where the page starts: at a room's door, or at the relay's start page.

import { linkOf, readCode } from "./client/invite.js";
import "./kit/keyboard.js";
import { load } from "./kit/device.js";
import { notice } from "./kit/dom.js";
import { hotkey } from "./kit/keys.js";
import { applyTextSize, openSettings, toggleMute } from "./kit/settings.js";
import { arrive, watch } from "./shell/door.js";
import { showStart } from "./shell/start.js";

const FAULT = "Something went wrong. If the game is stuck, reload: your seat is kept.";
const BROKEN_CODE = "This link has lost part of its code. Ask for it again, or put the code right.";

function start() {
  addEventListener("error", (event) => event.error && notice(FAULT));
  addEventListener("unhandledrejection", () => notice(FAULT));
  // A seat link that is pasted over its own room's address loads nothing by itself.
  addEventListener(
    "hashchange",
    () => /^#(seat=|headset=|audience|stream)/.test(location.hash) && location.reload(),
  );
  applyTextSize();
  hotkey(document.body, "mute", toggleMute);
  hotkey(document.body, "settings", openSettings);
  document.body.classList.toggle("has-keys", matchMedia("(hover: hover)").matches);

  const [, prefix, typed] = /^(.*?)(?:\/rooms\/([^/]*))?\/?$/i.exec(location.pathname) ?? [];
  const relay = location.origin + prefix;
  const code = readCode(unescaped(typed ?? ""));
  const key = /^#headset=(\w*)/.exec(location.hash)?.[1];
  const forAudience = /^#(audience|stream)$/.test(location.hash);
  if (code && key) load("blackbox/headset").then(({ wear }) => wear(linkOf({ relay, code }), key));
  else if (code && forAudience) watch(linkOf({ relay, code }), location.hash === "#stream");
  else if (code) arrive({ relay, code });
  else if (typed === undefined) showStart(relay);
  else showStart(relay, BROKEN_CODE, unescaped(typed));
}

/** @param {string} text */
function unescaped(text) {
  return new URLSearchParams(`text=${text}`).get("text") ?? "";
}

// Where this fails, shell.css leaves index.html's sentence about an old browser in view.
if (CSS.supports("color", "color-mix(in srgb, red, red)")) start();
