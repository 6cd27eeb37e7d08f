// A microphone that is silent until a test gives it something to say.

window.mouth = {
  /** Resolves when it has been said. */
  async say(wav) {
    const bytes = Uint8Array.from(atob(wav), (each) => each.charCodeAt(0));
    const buffer = await this.context.decodeAudioData(bytes.buffer);
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.microphone);
    source.start();
    const began = Date.now();
    await new Promise((done) => source.addEventListener("ended", done));
    return began;
  },
};

navigator.mediaDevices.getUserMedia = async () => {
  mouth.context = new AudioContext();
  mouth.microphone = mouth.context.createMediaStreamDestination();
  const breath = new ConstantSourceNode(mouth.context, { offset: 1e-5 }); // Or it sends nothing.
  breath.connect(mouth.microphone);
  breath.start();
  return mouth.microphone.stream;
};
