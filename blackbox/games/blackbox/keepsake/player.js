// Plays the keepsake that it is written into. See player.py.
//
// A browser's recording has no index, and an audio element cannot be trusted to seek in it. So each
// clip is decoded just before it is due, and let go afterwards.

(() => {
  /** @typedef {{seat: string, at: number, begins: number, ends: number, sound: string}} Clip */

  const TICK_MS = 50;
  const STEP_MS = 5000;
  const AHEAD_MS = 15_000;
  /** Earlier, pressed this soon after a moment, goes to the one before it. */
  const JUST_NOW_MS = 1500;
  /** How long the clock waits for an output, which a device may not have. */
  const PATIENCE_MS = 3000;
  const UNPLAYABLE = "This browser could not play some of the voices. Try another.";

  const byId = (/** @type {string} */ id) => /** @type {any} */ (document.getElementById(id));
  const [player, seek, toggle] = ["player", "seek", "toggle"].map(byId);
  /** @type {Clip[]} */
  const clips = JSON.parse(byId("clips").textContent);
  const speed = clips.length ? 1 : Number(player.dataset.speed);
  const end = Number(seek.max);
  /** @type {{element: HTMLElement, from: number, to: number}[]} */
  const spans = [...player.querySelectorAll("[data-from]")].map((element) => {
    return { element, from: Number(element.dataset.from), to: Number(element.dataset.to) };
  });
  const moments = spans.filter((each) => each.element.matches(".captions *")).map((e) => e.from);

  class Voices {
    context = new AudioContext();
    /** @type {Map<Clip, Promise<AudioBuffer | null>>} */
    #decoded = new Map();
    /** @type {Map<Clip, AudioBufferSourceNode>} */
    #sources = new Map();
    #ears = new Map(["pilot", "mech"].map((seat) => [seat, this.context.createAnalyser()]));

    constructor() {
      for (const ear of this.#ears.values()) ear.connect(this.context.destination);
      // Or an iPhone's silent switch would mute it.
      Object.assign(/** @type {any} */ (navigator).audioSession ?? {}, { type: "playback" });
    }

    /** Resolves when it could play from there. @param {number} at */
    ready(at) {
      const heard = clips.filter((clip) => clip.begins <= at + STEP_MS && at < clip.ends);
      const patience = new Promise((done) => setTimeout(done, PATIENCE_MS));
      const output = Promise.race([this.context.resume().catch(() => {}), patience]);
      return Promise.all([output, ...heard.map((clip) => this.#decode(clip))]);
    }

    /** Starts what is nearly due, and lights the name of whoever is speaking. */
    follow() {
      for (const clip of clips) {
        if (now() >= clip.ends || clip.begins > now() + AHEAD_MS) {
          this.#decoded.delete(clip);
          this.#sources.delete(clip);
        } else if (!this.#sources.has(clip)) this.#start(clip);
      }
      for (const [seat, ear] of this.#ears) {
        const samples = new Float32Array(ear.fftSize);
        ear.getFloatTimeDomainData(samples);
        byId(seat).className = samples.some((each) => each > 0.03) ? "speaking" : "";
      }
    }

    hush() {
      for (const source of this.#sources.values()) source.disconnect();
      this.#sources.clear();
      for (const seat of this.#ears.keys()) byId(seat).className = "";
    }

    /** @param {Clip} clip */
    async #start(clip) {
      const source = this.context.createBufferSource();
      this.#sources.set(clip, source);
      source.buffer = await this.#decode(clip);
      const from = Math.max(clip.begins, now());
      if (this.#sources.get(clip) !== source || from >= clip.ends) return;
      source.connect(/** @type {AnalyserNode} */ (this.#ears.get(clip.seat)));
      const when = this.context.currentTime + Math.max(from - now(), 0) / 1000;
      source.start(when, (from - clip.at) / 1000, (clip.ends - from) / 1000);
    }

    /** @param {Clip} clip */
    #decode(clip) {
      const bytes = () => Uint8Array.from(atob(clip.sound), (each) => each.charCodeAt(0)).buffer;
      const decoded =
        this.#decoded.get(clip) ??
        this.context.decodeAudioData(bytes()).catch(() => {
          // A scrap that was cut off at once may have no sound in it to lose.
          if (clip.ends - clip.begins > 1000) byId("trouble").textContent = UNPLAYABLE;
          return null;
        });
      this.#decoded.set(clip, decoded);
      return decoded;
    }
  }

  /** @type {Voices | undefined} */
  let voices;
  let playing = false;
  /** The game time at which it last stopped, or started. */
  let held = 0;
  /** @type {number | undefined} When it started. It may be playing, yet waiting for its sound. */
  let started;
  let turns = 0;
  let timer = 0;

  function now() {
    return Math.min(held + (started ? (performance.now() - started) * speed : 0), end);
  }

  /** Every press comes here. @param {number} at @param {boolean} play */
  async function go(at, play = playing) {
    const turn = ++turns;
    held = Math.min(Math.max(at, 0), end);
    [playing, started] = [play && held < end, undefined];
    // Not on each tick: WebKit drops a click if the words under it are replaced meanwhile.
    toggle.textContent = playing ? "Pause" : "Play";
    clearInterval(timer);
    voices?.hush();
    draw();
    if (!playing) return;
    if (clips.length) {
      voices ??= new Voices();
      await voices.ready(held);
    }
    if (turn !== turns) return;
    started = performance.now();
    timer = setInterval(tick, TICK_MS);
    voices?.follow();
  }

  function tick() {
    if (now() >= end) return void go(end);
    voices?.follow();
    draw();
  }

  function draw() {
    const at = now();
    const seconds = Math.ceil((Number(player.dataset.countdown) - at) / 1000);
    const left = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    byId("countdown").textContent = left;
    seek.value = at;
    seek.setAttribute("aria-valuetext", `${left} left`);
    player.style.setProperty("--now", at);
    player.classList.toggle("playing", playing);
    player.classList.toggle("last-minute", seconds <= 60);
    player.classList.toggle("cut", at >= end);
    for (const { element, from, to } of spans) element.hidden = at < from || at >= to;
  }

  const playOrPause = () => go(now() < end ? now() : 0, !playing);
  const earlier = () => go(moments.filter((at) => at < now() - JUST_NOW_MS * speed).pop() ?? 0);
  const later = () => go(moments.find((at) => at > now()) ?? end);
  /** @type {Record<string, () => unknown>} */
  const KEYS = {
    " ": playOrPause,
    ArrowLeft: () => go(now() - STEP_MS),
    ArrowRight: () => go(now() + STEP_MS),
    Home: () => go(0),
    End: () => go(end),
    p: earlier,
    n: later,
  };

  byId("play").onclick = () => {
    player.classList.add("begun");
    go(0, true);
    seek.focus({ preventScroll: true });
    player.scrollIntoView();
  };
  toggle.onclick = playOrPause;
  byId("earlier").onclick = earlier;
  byId("later").onclick = later;
  seek.oninput = () => go(seek.valueAsNumber);
  addEventListener("keydown", (event) => {
    const act = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    const pressesAButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (!act || pressesAButton || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!player.matches(".begun") || player.getBoundingClientRect().bottom < 1) return;
    event.preventDefault();
    act();
  });

  player.classList.toggle("voiced", clips.length > 0);
  player.hidden = false;
  if (clips.length) byId("play").focus({ focusVisible: false });
})();
