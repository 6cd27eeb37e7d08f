// The cockpit's walls, and the lamps on its hatches. ui/blackbox/moments/cabin.py has the pictures.

import { el } from "../../../kit/dom.js";
import { words } from "../../../kit/facts.js";
import { whenChanged } from "../../../kit/list.js";
import { fetchedCabin } from "../../moments/cabin.js";
import { paintFrame, SIDE } from "../../moments/painter.js";

/** A denser screen gets a softer picture. */
const MOST_DENSITY = 2;
const EMBLEM_PIXELS = 96;

/** The picture fills the canvas's own box, and is centred on `bay`. @param {HTMLElement} bay */
export function walls(bay) {
  const canvas = el("canvas", { class: "walls", role: "img", "aria-label": words.blackbox.CABIN });
  let shown = { lights: /** @type {string[]} */ ([]), atAHatch: false };

  async function paint() {
    const cabin = await fetchedCabin;
    const [whole, front] = [canvas, bay].map((each) => each.getBoundingClientRect());
    if (!whole.width || !whole.height) return;
    const density = Math.min(devicePixelRatio, MOST_DENSITY);
    [canvas.width, canvas.height] = [whole.width * density, whole.height * density];
    const unit = Math.min(whole.width, whole.height) / SIDE;
    const lights = shown.lights.flatMap((id) => cabin.lights[id] ?? []);
    const place = {
      x: (front.x - whole.x + (front.width - whole.width) / 2) / unit,
      y: (front.y - whole.y + (front.height - whole.height) / 2) / unit,
      zoom: Math.min(front.width / cabin.across, front.height / cabin.down) / unit,
    };
    const parts = [cabin.room, ...lights, ...(shown.atAHatch ? [cabin.hatch] : [])];
    paintFrame(canvas, { kind: "group", parts, ...place }, 0);
  }

  const observer = new ResizeObserver(paint);
  for (const each of [canvas, bay]) observer.observe(each);
  const light = whenChanged((/** @type {typeof shown} */ now) => {
    shown = now;
    paint();
  });
  return Object.assign(canvas, { light, destroy: () => observer.disconnect() });
}

export function emblem() {
  const size = { width: EMBLEM_PIXELS, height: EMBLEM_PIXELS };
  const canvas = el("canvas", { class: "emblem", "aria-hidden": true, ...size });
  const set = whenChanged(async (/** @type {{id: string, lamp: string}} */ { id, lamp }) => {
    const { emblems } = await fetchedCabin;
    paintFrame(canvas, emblems[Object.hasOwn(emblems, id) ? id : ""][lamp], 0);
  });
  return Object.assign(canvas, { set });
}
