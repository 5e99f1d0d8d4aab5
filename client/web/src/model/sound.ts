import { preferences } from "./preferences";

/** The pitches in hertz of each sound's notes. */
const tunes = {
  move: [330],
  turn: [523],
  start: [392, 523, 659],
  end: [659, 523, 392],
  message: [880],
  call: [784, 784],
};

let audio: AudioContext | undefined;

/** A browser allows sound only once the person has touched the page. */
export function allowSound(): void {
  for (const gesture of ["pointerup", "keydown"]) {
    addEventListener(gesture, () => void (audio ??= new AudioContext()).resume());
  }
}

export function play(sound: keyof typeof tunes): void {
  if (!preferences.value.sound || audio?.state !== "running") return;
  for (const [index, pitch] of tunes[sound].entries()) {
    const start = audio.currentTime + 0.11 * index;
    const note = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 0.18);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.2);
  }
}
