// The least that a call can be: a microphone, a peer connection and an audio element.

{
  /** @type {RTCPeerConnection} */
  let connection;

  /** Gives this end's description, with every candidate in it. */
  async function describe() {
    await connection.setLocalDescription();
    while (connection.iceGatheringState !== "complete") {
      await new Promise((resume) => (connection.onicegatheringstatechange = resume));
    }
    return connection.localDescription?.toJSON();
  }

  Object.assign(globalThis, {
    bare: {
      describe,
      /** @param {RTCIceServer[]} iceServers */
      async open(iceServers) {
        const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
        connection = new RTCPeerConnection({ iceServers });
        connection.addTrack(stream.getTracks()[0], stream);
        connection.ontrack = ({ streams }) =>
          Object.assign(new Audio(), { srcObject: streams[0] }).play();
      },
      /** @param {RTCSessionDescriptionInit} description */
      take: (description) => connection.setRemoteDescription(description),
    },
  });
}
