// All that follows the lobby. It is fetched while the players read their parts.

export { projector } from "../moments/index.js";
export { Recorder } from "./recorder.js";
export { preview, rehearse } from "./rehearsal.js";
export { DRAWINGS } from "./scenes/all.js";
export { card } from "./scenes/card.js";
export { debrief } from "./scenes/debrief.js";
