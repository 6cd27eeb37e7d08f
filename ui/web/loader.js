// Fetches and runs the bundles that bundle.py makes. It is written into the page itself, so that it
// can go on trying when the signal is lost before any of them has come.

const loader = (() => {
  const PATIENCE_MS = 8000;
  const RETRY_MS = 1500;

  const { folder = "", version } = /** @type {HTMLElement} */ (document.currentScript).dataset;
  const base = new URL(folder, location.href);
  const noLink = /** @type {HTMLElement} */ (document.getElementById("no-link"));
  /** @type {Map<string, {run: () => object, values?: object}>} */
  const modules = new Map();

  /** @param {string} name */
  function address(name) {
    return new URL(name, base).href;
  }

  /** @param {string} name @param {() => object} run */
  function define(name, run) {
    if (!modules.has(name)) modules.set(name, { run });
  }

  /** @param {string} name */
  function valuesOf(name) {
    const found = modules.get(name);
    if (!found) throw new Error(`${name} is in no bundle that has been loaded`);
    found.values ??= found.run();
    return found.values;
  }

  /**
   * Gives a folder's index.js, however many tries that takes.
   * @param {string} folder @param {string} [name] Another module of the same bundle.
   * @returns {Promise<any>}
   */
  async function load(folder, name = `${folder}/index.js`) {
    for (let tries = 0; !modules.has(name); tries++) {
      // A browser remembers that an address failed, so each try has its own.
      await fetchScript(address(`./${folder}/bundle.js`) + (tries ? `?${tries}` : ""));
      noLink.hidden = modules.has(name);
      if (!noLink.hidden) await Promise.all([pause(RETRY_MS), reloadIfOutdated()]);
    }
    noLink.hidden = true;
    return valuesOf(name);
  }

  /** A slow one is not waited for, but still counts if it comes. @param {string} src */
  function fetchScript(src) {
    const settled = new Promise((done) => {
      const script = { type: "module", src, onload: done, onerror: done };
      document.head.append(Object.assign(document.createElement("script"), script));
    });
    return Promise.race([settled, pause(PATIENCE_MS)]);
  }

  /** @param {number} ms */
  function pause(ms) {
    return new Promise((resume) => setTimeout(resume, ms));
  }

  /** The version of the page that the relay now serves, or null if no relay answers. */
  async function servedVersion() {
    const request = { method: "HEAD", signal: AbortSignal.timeout(PATIENCE_MS / 2) };
    const response = await fetch(location.href, request).catch(() => null);
    return response?.headers.get("Blackbox-Page") ?? null;
  }

  /** After an update, the relay has none of this page's files, and may send what it cannot draw. */
  async function reloadIfOutdated() {
    const served = await servedVersion();
    if (served && served !== version) location.reload();
  }

  return { address, define, valuesOf, load, servedVersion, reloadIfOutdated };
})();

Object.assign(window, { loader }); // Firefox's driver runs scripts where only these can be seen.
loader.load(".", "main.js");
