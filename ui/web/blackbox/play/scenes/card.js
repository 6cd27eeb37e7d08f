// The picture card, as it will be sent.

import { el } from "../../../kit/dom.js";
import { paintCard } from "../card-painter.js";

/**
 * @param {import("../../props.js").Props} props @param {import("../recorder.js").Recorder} recorder
 * @returns {import("../../props.js").Drawing}
 */
export function card({ seat }, recorder) {
  const element = el("div", { class: "picture-card" });
  return {
    element,
    async draw() {
      recorder.follow(); // Either player may just have changed what goes on it.
      const kept = await recorder.open(seat.view.games.at(-1).number);
      if (kept) element.replaceChildren(await paintCard(kept.keepsake.card));
    },
  };
}
