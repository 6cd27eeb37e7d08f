// Runs ahead of a page, and notes what really happens: each instant at which speech is played, each
// track that a device is asked for, and each connection. It shares no code with the page.

{
  const SPEECH = 0.01;
  const ear = { speech: [], captured: [], connections: [], contexts: [], asked: 0 };
  window.ear = ear;

  const Connection = RTCPeerConnection;
  window.RTCPeerConnection = class extends Connection {
    constructor(configuration) {
      super(configuration);
      ear.connections.push(this);
    }
  };

  const { getUserMedia } = window.MediaDevices?.prototype ?? {};
  if (getUserMedia) {
    MediaDevices.prototype.getUserMedia = async function (constraints) {
      ear.asked++;
      if (ear.refuse && constraints[ear.refuse.kind]) throw new DOMException("", ear.refuse.error);
      const stream = await getUserMedia.call(this, constraints);
      ear.captured.push(...stream.getTracks());
      return stream;
    };
  }

  /** Calls `heard` with the instant of each block of speech in a stream. */
  ear.listen = (stream, heard) => {
    const context = new AudioContext();
    ear.contexts.push(context);
    const tap = context.createScriptProcessor(512, 1, 1);
    tap.onaudioprocess = ({ inputBuffer }) => {
      if (inputBuffer.getChannelData(0).some((sample) => sample > SPEECH)) heard(Date.now());
    };
    context.createMediaStreamSource(stream).connect(tap).connect(context.destination);
  };

  const source = Object.getOwnPropertyDescriptor(HTMLMediaElement.prototype, "srcObject");
  Object.defineProperty(HTMLAudioElement.prototype, "srcObject", {
    get: source.get,
    set(stream) {
      source.set.call(this, stream);
      ear.element = this;
      ear.stopped = stream ? undefined : (ear.stopped ?? Date.now());
      const playing = () => this.srcObject === stream && !this.paused;
      if (stream) ear.listen(stream, (at) => playing() && ear.speech.push(at));
    },
  });

  /** The statistics of one type, from the newest connection. */
  ear.stats = async (type, kind) => {
    const all = [...(await ear.connections.at(-1).getStats()).values()];
    return all.filter((each) => each.type === type && (!kind || each.kind === kind));
  };

  /** Whether anything could be leaving this device. */
  ear.sending = () =>
    ear.connections.some((each) => each.signalingState !== "closed") ||
    ear.captured.some((track) => track.enabled && track.readyState === "live");
}
