// The picture under the grid: chosen and sent by the GM, and fetched once by every seat.

import { notice } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { pickFile } from "../../kit/files.js";
import { LAY_PICTURE } from "./types.js";

/** As docs/map.md gives them. The relay checks the picture, and says what is wrong with it. */
const PIECE_BYTES = 45 * 1024;
const PIECE_PAUSE_MS = 1000 / 15;

export class Picture {
  #seat;
  #image;
  #id = "";

  /** @param {import("../../shell/seat.js").Seat} seat @param {SVGImageElement} image */
  constructor(seat, image) {
    this.#seat = seat;
    this.#image = image;
  }

  /** @param {string} id */
  async want(id) {
    if (id === this.#id) return;
    this.#id = id;
    this.#image.removeAttribute("href");
    const whole = id && (await this.#fetch(id));
    // A browser tells the kind of picture from its bytes, whatever the address calls it.
    if (whole) this.#image.setAttribute("href", `data:image/png;base64,${btoa(whole)}`);
  }

  /** Gives nothing if another is wanted meanwhile. @param {string} picture */
  async #fetch(picture) {
    let whole = "";
    for (;;) {
      const wanted = { type: "fetch_picture", picture, offset: whole.length };
      const piece = await this.#seat.request(wanted);
      if (!piece?.data || picture !== this.#id) return "";
      whole += atob(piece.data);
      if (whole.length >= piece.size) return whole;
    }
  }

  choose() {
    pickFile((file) => this.#lay(file), "image/png,image/jpeg,image/webp");
  }

  /** @param {File} file */
  async #lay(file) {
    const picture = await this.#send(file);
    if (!picture) return;
    if (!(await createImageBitmap(file).catch(() => null)))
      return notice("That picture is damaged.");
    const laid = await this.#seat.send({ type: "act", offer: LAY_PICTURE, values: { picture } });
    if (laid) notice("The picture is laid.");
  }

  /** Gives its id, or nothing after a refusal. @param {File} file @returns {Promise<string>} */
  async #send(file) {
    for (let offset = 0; ; offset += PIECE_BYTES) {
      const bytes = new Uint8Array(await file.slice(offset, offset + PIECE_BYTES).arrayBuffer());
      const data = btoa(String.fromCharCode(...bytes));
      const taken = await this.#seat.request({
        type: "put_picture",
        size: file.size,
        offset,
        data,
      });
      if (!taken || taken.picture) return taken?.picture ?? "";
      if (!offset) notice(words.table.SENDING_PICTURE);
      await new Promise((resolve) => setTimeout(resolve, PIECE_PAUSE_MS));
    }
  }
}
