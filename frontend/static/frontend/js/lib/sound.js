// Plays a few soft tones. They are synthesized, so there is nothing to download.

import { preferences } from "./preferences.js";

const TUNES = {
  arrival: [523, 784],
  tick: [440],
  go: [880],
  card: [196],
  home: [659],
  ahead: [587, 740],
  behind: [440, 349],
  win: [523, 659, 784, 1047],
};

/** @type {AudioContext | undefined} */
let context;

// A browser allows sound only after the user has interacted with the page.
for (const kind of ["pointerup", "keydown"]) {
  addEventListener(kind, () => preferences.sound && (context ??= new AudioContext()).resume(), true);
}

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (!preferences.sound) return;
  // A click on the previous page also allows sound, and a waiting host may not have clicked since. So an arrival is
  // played even if the audio is not known to be running.
  const audio = (context ??= new AudioContext());
  if (audio.state !== "running" && name !== "arrival") return;
  TUNES[name].forEach((frequency, index) => {
    const at = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const level = new GainNode(audio);
    level.gain.setValueAtTime(0.12, at).exponentialRampToValueAtTime(0.001, at + (name === "card" ? 0.07 : 0.3));
    tone.connect(level).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.3);
  });
}
