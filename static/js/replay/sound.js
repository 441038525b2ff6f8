// Sound, made from oscillators and noise. It is off until switched on, and then stays on in that tab.
const [replay, toggle] = ["replay", "sound"].map((id) => document.getElementById(id));
const VOICES = {
  matter: { wave: "triangle", from: 190, to: 60 },
  energy: { wave: "sawtooth", from: 1400, to: 220 },
  psi: { wave: "sine", from: 380, to: 1100 },
};
const FANFARE = [523, 659, 784, 1047];
let audio;
let round = 0;

function sound(source, loudness, seconds, after = 0) {
  const [start, gain] = [audio.currentTime + after, new GainNode(audio)];
  gain.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + seconds);
  source.connect(gain).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

function tone({ wave = "triangle", from, to = from }, loudness, seconds, after = 0) {
  const [start, source] = [audio.currentTime + after, new OscillatorNode(audio, { type: wave })];
  source.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
  sound(source, loudness, seconds, after);
}

function noise(loudness, seconds, playbackRate) {
  const buffer = new AudioBuffer({ length: audio.sampleRate * seconds, sampleRate: audio.sampleRate });
  buffer.copyToChannel(
    buffer.getChannelData(0).map(() => Math.random() * 2 - 1),
    0,
  );
  sound(new AudioBufferSourceNode(audio, { buffer, playbackRate }), loudness, seconds);
}

function bell(after = 0) {
  for (const from of [880, 2350]) tone({ wave: "sine", from }, 0.12, 0.9, after);
}

// Jumps are silent, and so is a page that the browser does not yet allow to sound.
function on(name, play) {
  replay.addEventListener(name, ({ detail }) => {
    if (toggle.checked && detail.ms && audio?.state === "running") play(detail);
  });
}

on("beat", ({ beat, ms }) => {
  if (beat.round !== round && (beat.round === 1 || beat.multiplier > 1)) bell();
  round = beat.round;
  for (const { shots, dice, healed } of beat.actions) {
    if (shots) tone(VOICES[shots[0].type], 0.09, ms / 3000, ms / 4500);
    if (dice)
      FANFARE.forEach((from, index) => {
        tone({ wave: "square", from: from * 2 }, 0.03, 0.06, index * 0.05);
      });
    if (healed) tone({ wave: "sine", from: 660, to: 990 }, 0.02, 0.15);
  }
});

on("landed", ({ beat }) => {
  for (const { shots, damage, force = 0 } of beat.actions) {
    if (damage) {
      noise(0.12 + 0.25 * force, 0.1 + 0.3 * force, 0.15);
      tone({ from: 150, to: 40 }, 0.2 + 0.2 * force, 0.15 + 0.25 * force);
    } else if (shots) {
      noise(0.04, 0.15, 1);
    }
  }
});

on("settled", ({ isLast }) => {
  if (!isLast) return;
  [0, 0.2, 0.4].forEach((after) => {
    bell(after);
  });
  if (!("ceremony" in replay.dataset)) return;
  FANFARE.forEach((from, index) => {
    tone({ wave: "square", from }, 0.06, index < 3 ? 0.2 : 1.2, 0.9 + index * 0.17);
  });
});

function wake() {
  if (toggle.checked) {
    audio ??= new AudioContext();
    audio.resume();
  }
}

toggle.checked = memory.read("sound") === true;
toggle.addEventListener("change", () => {
  memory.write("sound", toggle.checked);
  wake();
});
addEventListener("click", wake);
wake();
