// The cockpit's still pictures, and the panels' hardware: see ui/blackbox/moments/cabin.py.

/** @import {Shape} from "wire/film" */
/**
 * @typedef {{across: number, down: number, room: Shape, lights: Record<string, Shape>,
 *   hatch: Shape, emblems: Record<string, Record<string, Shape>>, hardware: object}} Cabin
 */

const RETRY_MS = 1500;

/** However many tries it takes. @returns {Promise<Cabin>} */
function fetchCabin() {
  return fetch(new URL("cabin.json", import.meta.url))
    .then((response) => response.json())
    .catch(() => new Promise((retry) => setTimeout(retry, RETRY_MS)).then(fetchCabin));
}

export const fetchedCabin = fetchCabin();
