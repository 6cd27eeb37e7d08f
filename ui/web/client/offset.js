// How far the relay's clock is from ours: the twin of net/client/offset.py, which gives the reasons.

const SAMPLES = 24;
const CLOSE = 4;

export class ClockOffset {
  /** @type {{out: number, back: number}[]} */
  #trips = [];
  /** Add this to our clock to get the relay's. */
  millis = 0;
  /** Until it is, ask the time often. */
  settled = false;

  get known() {
    return this.#trips.length > 0;
  }

  /** @param {number} sent @param {number} relayNow @param {number} received */
  sample(sent, relayNow, received) {
    if (received < sent) return;
    const newest = { out: relayNow - sent, back: received - relayNow };
    this.#trips = [...this.#trips, newest].slice(-SAMPLES);
    let out = Math.min(...this.#trips.map((trip) => trip.out));
    let back = Math.min(...this.#trips.map((trip) => trip.back));
    if (out + back < -2) {
      // No trip takes less than no time: one of the clocks has jumped.
      this.#trips = [newest];
      ({ out, back } = newest);
    }
    this.millis = (out - back) / 2;
    this.settled = this.#trips.length === SAMPLES || out + back <= CLOSE;
  }
}
