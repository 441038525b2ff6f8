// Acts out each beat: it picks the poses and puts effects on the scene. The style sheets do the moving.
import { fill, locale } from "../language.js";

const byId = (id) => document.getElementById(id);
const [replay, ring, flash] = ["replay", "ring", "flash"].map(byId);
const effects = byId("effects").content;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const fighters = ["red", "blue"].map((color) => {
  const [gauge, side, lettering] = ring.querySelectorAll(`:is(.gauge, .side, .lettering).${color}`);
  return { gauge, side, lettering, figure: side.querySelector(".figure"), shots: side.querySelector(".shots") };
});

const STRIKES_AT = 0.22;
const HURRIED_BELOW_MS = 600; // In a quicker beat, poses snap with no wind-up, which also spares a slow phone.
const TIRED_BELOW = 0.35;
const SHAKES_FROM = 0.6;
const CLASSES = {
  physical: { before: "wind-up", during: "strike", evasion: "dodge", evaded: ring.dataset.dodged },
  mental: { before: "brood", during: "project", evasion: "deflect", evaded: ring.dataset.deflected },
};

let striking;
let multiplier = 1;

function add(parent, name, text) {
  const effect = parent.appendChild(effects.querySelector(`.${name}`).cloneNode(true));
  if (text) effect.textContent = text;
  return effect;
}

function pose(fighter, name) {
  if (name) fighter.figure.dataset.pose = name;
}

function manner(action) {
  return CLASSES[action.shots?.[0].class];
}

function fire(fighter, action) {
  pose(fighter, manner(action)?.during);
  action.shots?.forEach((shot, index) => {
    const drawn = add(fighter.shots, `${shot.class}-${shot.type}`);
    drawn.classList.toggle("missed", !shot.hit);
    drawn.style.setProperty("--force", shot.hit ? (action.force ?? 0) : 0);
    drawn.style.setProperty("--place", index);
  });
}

function suffer(fighter, action) {
  if (action.damage) {
    pose(fighter, "reel");
    const impact = add(fighter.lettering, "impact", `−${action.damage.toLocaleString(locale)}`);
    impact.dataset.type = action.shots[0].type;
    impact.style.setProperty("--force", action.force ?? 0);
  } else if (action.shots) {
    const { evasion, evaded } = manner(action);
    pose(fighter, evasion);
    add(fighter.lettering, "evaded", evaded);
    if (evasion === "deflect") add(fighter.shots, "shield");
  }
}

function showVitals({ gauge, side }, health, fullHealth, dice) {
  gauge.querySelector(".health").textContent = health;
  gauge.style.setProperty("--left", health / fullHealth);
  gauge.querySelectorAll(".die").forEach((die, index) => {
    die.classList.toggle("spent", index >= dice);
  });
  for (const part of [gauge, side]) part.classList.toggle("tired", health / fullHealth < TIRED_BELOW);
}

function showRound(beat, isTurningPoint) {
  const isNew = beat.multiplier > multiplier;
  multiplier = beat.multiplier ?? 1;
  byId("round").textContent = beat.round || 1;
  ring.classList.toggle("championship", multiplier > 1);
  const late = multiplier > 1 ? fill(ring.dataset.multiplied, { times: multiplier.toLocaleString(locale) }) : "";
  flash.textContent = isTurningPoint ? ring.dataset.turningPoint : late;
  if ((isNew || isTurningPoint) && !calm.matches) flash.animate({ scale: [1.8, 1] }, 300);
}

replay.addEventListener("beat", ({ detail: { beat, ms, isTurningPoint } }) => {
  clearTimeout(striking);
  const isHurried = ms < HURRIED_BELOW_MS;
  ring.classList.toggle("still", !ms);
  ring.classList.toggle("hurried", isHurried);
  showRound(beat, isTurningPoint);
  fighters.forEach((fighter, side) => {
    const action = beat.actions[side];
    for (const layer of [fighter.shots, fighter.lettering]) {
      layer.replaceChildren();
      layer.style.setProperty("--beat", `${ms}ms`);
    }
    pose(fighter, manner(action)?.[isHurried ? "during" : "before"] ?? "ready");
    if (action.shots) add(fighter.lettering, "shout", `${action.shots[0].name}!`).dataset.type = action.shots[0].type;
    if (action.healed) add(fighter.lettering, "mended", `♥ +${action.healed}`);
    if (action.dice) add(fighter.lettering, "lucky");
  });
  const fireAll = () =>
    fighters.forEach((fighter, side) => {
      fire(fighter, beat.actions[side]);
    });
  if (ms && !calm.matches) striking = setTimeout(fireAll, ms * STRIKES_AT);
  else fireAll();
});

replay.addEventListener("landed", ({ detail: { beat, opening, ms } }) => {
  byId("caption").textContent = beat.caption;
  fighters.forEach((fighter, side) => {
    suffer(fighter, beat.actions[1 - side]);
    showVitals(fighter, beat.health[side], opening.health[side], beat.luck[side]);
  });
  if (ms && !calm.matches && beat.actions.some((action) => action.force >= SHAKES_FROM)) {
    const jolts = ["0 0", "-1.5% 1%", "1.5% -1%", "-1% -0.5%", "0.5% 0.5%", "0 0"];
    ring.querySelector(".scene").animate({ translate: jolts }, 280);
  }
});

// A jump leaves its beat standing as a picture, unless the battle is over.
replay.addEventListener("settled", ({ detail: { beat, ms, isLast, winner, ending } }) => {
  if (isLast) byId("caption").textContent = ending;
  const honored = +(replay.dataset.honored ?? winner ?? -1);
  fighters.forEach((fighter, side) => {
    fighter.side.classList.toggle("honored", isLast && side === honored);
    if (isLast) {
      fighter.shots.replaceChildren();
      fighter.lettering.replaceChildren();
      pose(fighter, side === honored ? "cheer" : beat.health[side] ? "ready" : "down");
    } else if (ms >= HURRIED_BELOW_MS && !calm.matches) {
      pose(fighter, "ready");
    }
  });
});
