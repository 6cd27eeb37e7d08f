// The picture under the grid: chosen and sent by the GM, and fetched once by every seat.

import { notice } from "../../kit/dom.js";
import { askForPicture, decode, fetchPicture, sendPicture } from "../pictures.js";
import { LAY_PICTURE } from "./types.js";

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
    const address = id && (await fetchPicture(this.#seat, id));
    if (address && id === this.#id) this.#image.setAttribute("href", address);
  }

  choose() {
    askForPicture((file) => this.#lay(file));
  }

  /** @param {File} file */
  async #lay(file) {
    const picture = await sendPicture(this.#seat, file);
    if (!(picture && (await decode(file)))) return;
    const laid = await this.#seat.send({ type: "act", offer: LAY_PICTURE, values: { picture } });
    if (laid) notice("The picture is laid.");
  }
}
