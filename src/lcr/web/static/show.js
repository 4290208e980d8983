// Plays out each update: the dice tumble, then land, then the chips fly.
import { $ } from "./dom.js";
import { drawDice, labelDice } from "./felt.js";
import { cheer, confetti, fly, isStill, tumble } from "./motion.js";
import { play, speak } from "./sound.js";
import { isMine, myPayments, view } from "./view.js";
import { prompt, report } from "./voice.js";

const TUMBLE_MS = 520;
const FLIGHT_MS = 560;
const LAST_LOOK_MS = 700;

/** @type {[pause: number, scene: () => void][]} */
let scenes = [];
let timer = 0;

/** @param {Update} update @param {() => void} draw */
export function show(update, draw) {
  // Whatever is still playing jumps to its end, so the screen is never more than a move behind.
  clearTimeout(timer);
  for (const [, scene] of scenes.splice(0)) scene();

  const { events } = update;
  const roll = events.find((event) => event.event === "roll");
  const ending = events.find((event) => event.event === "round");
  const flights = events.flatMap(flightsOf);
  const still = isStill() || !view.turn || !(roll || flights.length);
  const speed = still ? 0 : Math.min(1, (900 * view.table.beat) / (TUMBLE_MS + FLIGHT_MS));
  const dice = roll || update.step !== view.step ? drawDice(update.faces) : [];
  const airborne = roll && !view.table.terms.real_dice ? speed * TUMBLE_MS : 0;
  const tumbling = airborne ? tumble(dice, airborne) : [];
  view.rolling = true;
  if (roll) play("dice");

  const land = () => {
    for (const animation of tumbling) animation.finish();
    if (roll) labelDice(dice, roll);
    if (speed) fly(flights, speed * FLIGHT_MS);
    if (!ending) arrive(update);
  };
  const settle = () => {
    const { chips, pot } = ending ?? update.turn ?? { chips: [], pot: 0 };
    Object.assign(view, { stacks: chips, pot });
    if (flights.length) play("chip");
    for (const event of events) {
      if (event.event !== "back_in" || document.hidden) continue;
      cheer(event.player, "Back in!");
      play("back");
    }
  };
  scenes = [
    [airborne, land],
    [flights.length ? speed * FLIGHT_MS : 0, settle],
  ];
  if (ending) scenes.push([speed * LAST_LOOK_MS, () => arrive(update)]);
  playScenes(draw);
}

/** @param {() => void} draw */
function playScenes(draw) {
  while (scenes[0]?.[0] === 0) scenes.shift()?.[1]();
  draw();
  if (!scenes.length) return;
  timer = setTimeout(() => {
    scenes[0][0] = 0;
    playScenes(draw);
  }, scenes[0][0]);
}

/** The news is out. @param {Update} update */
function arrive({ step, turn, undo, table, said, events }) {
  const [moved, first] = [step !== view.step, !view.table];
  Object.assign(view, { step, turn, undo, table: table ?? view.table, rolling: false });
  if (moved) view.said = said;
  for (const old of view.chances.keys()) if (old < step) view.chances.delete(old);

  // When the table rolls for everyone, a screen reader could not keep up with every roll.
  const racing = turn && moved && view.table.options.pace === "automatic";
  const paying = events.some((event) => event.event === "evening") ? myPayments() : [];
  const news = [said, ...paying, moved ? prompt() : ""].join(" ").trim();
  if (!racing && news) report(news);
  else if (events.some(isMyFate)) report(said);
  if (said) speak(said);
  if (!moved && !said) return;
  if (moved && !racing && isMine(turn?.player)) {
    play("turn");
    if (!first) navigator.vibrate?.(80);
  }
  const won = events.some(
    (event) =>
      (event.event === "round" && event.winner) || (event.event === "evening" && event.champion),
  );
  if (won) play("win");
  if (won && !isStill()) confetti();
  if (moved) windClock(turn);
}

/** @param {GameEvent} event */
const isMyFate = (event) =>
  (event.event === "out" || event.event === "back_in") && isMine(event.player);

/** @param {Turn | null} turn */
function windClock(turn) {
  const { options, terms, beat } = view.table;
  for (const running of $("#clock").getAnimations()) running.cancel();
  const seconds = terms.real_dice ? options.timer : turn?.wait;
  if (!turn || !seconds || seconds <= beat) return;
  const easing = isStill() ? "steps(5)" : "linear";
  const clock = $("#clock").animate(
    { scale: ["1 1", "0 1"] },
    { duration: 1000 * seconds, easing },
  );
  // Nothing can throw real dice for a player, so the timer only reminds.
  if (!terms.real_dice) return;
  clock.onfinish = () => {
    play("turn");
    cheer(turn.player, "Your turn!");
    report(prompt());
  };
}

/** Each chip that an event moves. Null is the pot.
 * @param {GameEvent} event @returns {[string | null, string | null][]} */
function flightsOf(event) {
  if (event.event === "take") return [[event.target, event.player]];
  if (event.event === "take_pot")
    return Array(Math.min(event.taken, 12)).fill([null, event.player]);
  if (event.event !== "roll") return [];
  /** @type {Record<string, string | null>} */
  const recipients = { L: event.left, C: null, R: event.right };
  return [...event.faces]
    .filter((face) => face in recipients)
    .map((face) => [event.player, recipients[face]]);
}
