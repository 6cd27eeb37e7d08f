// One try at the call: a WebRTC connection to the other browser, encrypted from end to end.
//
// It is negotiated once, with room for a voice and a picture each way. Tracks are then swapped in
// and out with no further offer, and a connection that fails is replaced, never mended.

/** @typedef {{call: string, offer: boolean, ice_servers: RTCIceServer[]}} Dial */
/** @typedef {{description?: RTCSessionDescriptionInit, candidate?: RTCIceCandidateInit}} Introduction */
/** @typedef {"audio" | "video"} Kind */
/** @typedef {Record<Kind, MediaStreamTrack | null>} Tracks */

/** @type {Kind[]} */
const KINDS = ["audio", "video"];

export class Peer {
  #connection;
  #introduce;
  #tracks;
  /** A candidate must wait for the description that came before it. */
  #steps = Promise.resolve();
  #packets = 0;

  /**
   * @param {Dial} dial @param {Tracks} tracks @param {(introduction: Introduction) => void} introduce
   * @param {(track: MediaStreamTrack) => void} receive
   */
  constructor(dial, tracks, introduce, receive) {
    this.call = dial.call;
    this.#tracks = tracks;
    this.#introduce = introduce;
    this.#connection = new RTCPeerConnection({
      iceServers: dial.ice_servers,
      bundlePolicy: "max-bundle",
      iceCandidatePoolSize: 1, // The end that answers looks for its addresses while it waits.
    });
    this.#connection.ontrack = ({ track }) => receive(track);
    this.#connection.onicecandidate = ({ candidate }) => {
      if (candidate?.candidate) introduce({ candidate: candidate.toJSON() });
    };
    if (dial.offer) {
      for (const kind of KINDS) this.#connection.addTransceiver(kind);
      this.#then(() => this.#describe());
    }
  }

  /** How loud the other voice is, from 0 to 1. */
  get level() {
    return this.#transceiver("audio")?.receiver.getSynchronizationSources()[0]?.audioLevel ?? 0;
  }

  /** Whether any sound has come since this was last asked. A muted microphone sends silence. */
  async heardMore() {
    const before = this.#packets;
    const receiver = this.#transceiver("audio")?.receiver;
    const stats = await receiver?.getStats().catch(() => null);
    stats?.forEach((each) => {
      if (each.type === "inbound-rtp") this.#packets = each.packetsReceived ?? 0;
    });
    return this.#packets > before;
  }

  /** @param {Tracks} tracks */
  send(tracks) {
    this.#tracks = tracks;
    this.#then(() => this.#attach());
  }

  /** @param {Introduction} introduction */
  take({ description, candidate }) {
    this.#then(async () => {
      if (candidate) await this.#connection.addIceCandidate(candidate);
      if (description) await this.#connection.setRemoteDescription(description);
      if (description?.type === "offer") await this.#describe();
    });
  }

  close() {
    this.#connection.close();
  }

  async #describe() {
    for (const each of this.#connection.getTransceivers()) each.direction = "sendrecv";
    await this.#attach();
    await this.#connection.setLocalDescription();
    this.#introduce({ description: this.#connection.localDescription?.toJSON() });
  }

  async #attach() {
    for (const kind of KINDS) {
      const sender = this.#transceiver(kind)?.sender;
      if (sender && sender.track !== this.#tracks[kind]) {
        await sender.replaceTrack(this.#tracks[kind]);
      }
    }
  }

  /** @param {Kind} kind */
  #transceiver(kind) {
    return this.#connection.getTransceivers().find((each) => each.receiver.track.kind === kind);
  }

  /**
   * A step fails if the other end sent nonsense, or this one has closed. Then no sound comes, and
   * whoever is waiting for it says so.
   * @param {() => Promise<unknown>} step
   */
  #then(step) {
    this.#steps = this.#steps.then(step).then(
      () => {},
      (error) => console.warn("The call was not set up:", error),
    );
  }
}
