// The replay page: the boards, the transport, and the verdict.

import { fetchAnalysis } from "../review/analysis.js";
import { api, attempt, keepTrying } from "../lib/api.js";
import { byId, element, pageData, setText, toast } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { meaningOf } from "../lib/keys.js";
import { openRace } from "../lib/new-race.js";
import { copy } from "../lib/sharing.js";
import { showStandings } from "../lib/standings.js";
import { explainVerdict, verdictHeadline } from "../lib/verdict.js";
import { Chart } from "../review/chart.js";
import { ReviewPanel } from "../review/panel.js";
import { raceReel, solverReel } from "../review/reel.js";
import { Screen } from "./screen.js";
import { Timeline } from "./timeline.js";

/** @import { Replay } from "../lib/types.js" */

const page = pageData();
/** @type {Replay} */
const replay = await keepTrying(() => api("GET", `${new URL(page.link).pathname}/replay`), () => toast("The replay did not load. Trying again…")).catch((error) => {
  toast(error.message);
  throw error;
});
const asked = new URLSearchParams(location.search);
const played = raceReel(replay);
const solved = asked.has("solver") ? await fetchAnalysis(played.games[0].race) : null;
const isSolver = Boolean(solved?.line);
const reel = solved && isSolver ? solverReel(played.games[0].race, solved) : played;
const timeline = new Timeline(reel);
const scrub = byId("scrub", HTMLInputElement);
const chart = new Chart(byId("chart"), byId("legend"), reel, {
  time: (ms) => pauseAnd(() => timeline.seek(ms)),
  move: (player, seq) => pauseAnd(() => timeline.seekMove(player, seq)),
});
const screens = firstOnScreen().map((player) => new Screen(reel, player, render));
/** @type {ReviewPanel} */
const review = new ReviewPanel(played, page.me?.id, {
  change() {
    if (!isSolver) chart.setFindings(review.findings);
    render();
  },
  choose: (player) => isSolver || screens[0].choose(player),
  show(player, seq) {
    if (isSolver) return location.assign(`?player=${player}&move=${seq}`);
    pauseAnd(() => timeline.seekMove(player, seq));
    scrollTo(0, 0);
  },
});
let frame = 0;
let featured = -1;

/** The player asked for, or else the viewer, beside the best of the rest. */
function firstOnScreen() {
  const order = reel.games.map(({ user, place }, index) => ({
    index,
    rank: String(index) === asked.get("player") ? -1 : user.id === page.me?.id ? 0 : place,
  }));
  return order.sort((a, b) => a.rank - b.rank).slice(0, 2).map(({ index }) => index);
}

function render() {
  for (const screen of screens) screen.show(timeline.seqOf(screen.player), isSolver ? undefined : review.findings[screen.player]);
  chart.show(timeline.ms, screens.map(({ player }) => player));
  if (featured !== screens[0].player) feature(screens[0].player);
  scrub.value = String(timeline.ms);
  scrub.ariaValueText = clockTime(timeline.ms);
  setText(byId("time"), `${clockTime(timeline.ms)} / ${clockTime(timeline.end)}`);
  setText(byId("play"), frame ? "Pause" : "Play");
}

/** @param {number} player  Whose game the buttons under the boards take. */
function feature(player) {
  featured = player;
  if (!isSolver) review.player = player;
  const { race, user } = played.games[player];
  byId("race-ghost", HTMLAnchorElement).href = `/challenge/${race}/${user.id}`;
  for (const owner of document.querySelectorAll(".moment small")) owner.replaceChildren(element("bdi", "", user.name), "’s game");
}

const queryForHere = () => `?${isSolver ? "solver" : `player=${screens[0].player}`}&t=${Math.floor(timeline.ms)}`;

function play() {
  if (timeline.ms >= timeline.end) timeline.seek(0);
  let last = performance.now();
  const advance = () => {
    const now = performance.now();
    timeline.seek(timeline.ms + (now - last) * Number(byId("speed", HTMLSelectElement).value));
    last = now;
    frame = timeline.ms < timeline.end ? requestAnimationFrame(advance) : 0;
    render();
  };
  advance();
}

/** @param {() => void} [move] */
function pauseAnd(move) {
  cancelAnimationFrame(frame);
  frame = 0;
  move?.();
  render();
}

/** Practise from the first board's position. A game's last move leaves nothing to try. */
async function tryFromHere() {
  const { player } = screens[0];
  const { race, user, moves, status } = played.games[player];
  const seq = Math.min(timeline.seqOf(player), moves.length - Number(status !== "timed_out"));
  await openRace({ practice: { race, user: user.id, seq }, countdown_s: 0 });
}

const watched = () => screens.filter((screen) => screen.isVisible).map((screen) => screen.player);

scrub.max = String(timeline.end);
scrub.oninput = () => pauseAnd(() => timeline.seek(scrub.valueAsNumber));
byId("play").onclick = () => (frame ? pauseAnd() : play());
byId("back").onclick = () => pauseAnd(() => timeline.stepBack(watched()));
byId("forward").onclick = () => pauseAnd(() => timeline.stepForward(watched()));
showStandings(byId("standings"), replay.players, page.me?.id);
setText(byId("kid"), replay.signature.kid);
byId("copy-moment").onclick = () => copy(`${page.link}/replay${queryForHere()}`);
const signIn = document.getElementById("sign-in");
signIn?.addEventListener("click", () => signIn.setAttribute("href", `/sign-in?next=${encodeURIComponent(location.pathname + queryForHere())}`));
byId("try").onclick = attempt(tryFromHere);
byId("try").hidden = byId("race-ghost").hidden = isSolver;
byId("to-race").hidden = !isSolver;
addEventListener("keydown", (event) => {
  const [target, key] = [event.target, meaningOf(event)];
  const isInUse = target instanceof HTMLSelectElement || (key === " " && target !== document.body && target !== scrub);
  const id = { ArrowLeft: "back", ArrowRight: "forward", " ": "play", k: "play" }[key];
  if (!id || isInUse || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  byId(id).click();
});
const measure = byId("measure", HTMLSelectElement);
measure.onchange = () => {
  chart.setMeasure(measure.value === "score" ? "score" : "chance");
  byId("score-marks").hidden = measure.value !== "score";
};
if (isSolver) {
  Object.assign(measure, { value: "score", disabled: true });
  chart.setMeasure("score");
  review.player = Math.max(replay.players.findIndex(({ user }) => user.id === page.me?.id), 0);
}
chart.loadScores();
review.load();
if (asked.has("move")) timeline.seekMove(Number(asked.get("player")), Number(asked.get("move")));
else if (asked.has("t")) timeline.seek(Number(asked.get("t")) || 0);
render();

try {
  const verdict = await keepTrying(() => api("POST", "/replays/verify", replay), (reason) => setText(byId("verdict"), reason));
  byId("badge").classList.add(verdict.verified ? "good" : "bad");
  setText(byId("badge"), verdictHeadline(verdict));
  setText(byId("verdict"), explainVerdict(verdict, replay.players));
} catch (error) {
  setText(byId("badge"), "Not checked");
  setText(byId("verdict"), /** @type {Error} */ (error).message);
}
