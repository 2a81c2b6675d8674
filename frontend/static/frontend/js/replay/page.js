// The replay page: the boards, the review, and the verdict.

import { api, actionHandler, keepTrying } from "../lib/api.js";
import { byId, pageData, setText, verbatim } from "../lib/dom.js";
import { gettext, withNodes } from "../lib/i18n.js";
import { displayName } from "../lib/names.js";
import { openRace } from "../lib/new-race.js";
import { copy } from "../lib/sharing.js";
import { SITE_NAME } from "../lib/site.js";
import { showStandings } from "../lib/standings.js";
import { explainVerdict, verdictHeadline } from "../lib/verdict.js";
import { fetchAnalysis } from "../review/analysis.js";
import { Chart } from "../review/chart.js";
import { ReviewPanel } from "../review/panel.js";
import { racePlayback, solverPlayback } from "../review/playback.js";
import { fetchReplay, initialPlayers, PlaybackControls } from "./controls.js";
import { trackPosition, savedPosition } from "./position.js";
import { openScreens } from "./screen.js";
import { Timeline } from "./timeline.js";

const page = pageData();
const replay = await fetchReplay(page.link);
const query = new URLSearchParams(location.search);
const played = racePlayback(replay);
const analysis = query.has("solver") ? await fetchAnalysis(played.games[0].race) : null;
const isSolver = Boolean(analysis?.line);
const playback = analysis && isSolver ? solverPlayback(played.games[0].race, analysis) : played;
const timeline = new Timeline(playback);
const chart = new Chart(byId("chart"), byId("legend"), playback, page.me?.id, {
  time: (ms) => controls.pauseAnd(() => timeline.seek(ms)),
  move: (player, seq) => controls.pauseAnd(() => timeline.seekMove(player, seq)),
});
const place = savedPosition();
const screens = openScreens(playback, place?.players ?? initialPlayers(playback, page.me?.id), render);
const controls = new PlaybackControls(timeline, screens, render);
if (place) timeline.moment = place.moment;
const notePosition = trackPosition(() => ({ players: screens.map(({ player }) => player), moment: timeline.moment }));
/** @type {ReviewPanel} */
const review = new ReviewPanel(played, page.me?.id, {
  change() {
    if (!isSolver) chart.setFindings(review.findings);
    render();
  },
  choose: (player) => isSolver || screens[0].choose(player),
  show(player, seq) {
    if (isSolver) return location.assign(`?player=${player}&move=${seq}`);
    controls.pauseAnd(() => timeline.seekMove(player, seq));
    scrollTo(0, 0);
  },
});
let featured = -1;

function render() {
  for (const screen of screens) screen.show(timeline.seqOf(screen.player), isSolver ? undefined : review.findings[screen.player]);
  chart.show(timeline.ms, screens.map(({ player }) => player));
  if (featured !== screens[0].player) setFeaturedPlayer(screens[0].player);
  controls.show();
  notePosition();
}

/** @param {number} player  The player whose game the buttons under the boards act on. */
function setFeaturedPlayer(player) {
  featured = player;
  if (!isSolver) review.player = player;
  const { race, user } = played.games[player];
  byId("race-ghost", HTMLAnchorElement).href = `/challenge/${race}/${user.id}`;
  for (const owner of document.querySelectorAll(".moment small")) owner.replaceChildren(...withNodes(gettext("%(name)s’s game"), { name: verbatim(displayName(user)) }));
}

const queryForHere = () => `?${isSolver ? "solver" : `player=${screens[0].player}`}&t=${Math.floor(timeline.ms)}`;

/**
 * Open a practice game at the first board's position. If that is after the move that ended the game, start one move
 * earlier.
 */
async function tryFromHere() {
  const { player } = screens[0];
  const { race, user, moves, status } = played.games[player];
  const seq = Math.min(timeline.seqOf(player), moves.length - Number(status !== "timed_out"));
  await openRace({ practice: { race, user: user.id, seq }, countdown_s: 0 });
}

showStandings(byId("standings"), replay.players, page.me?.id);
setText(byId("kid"), replay.signature.kid);
byId("copy-moment").onclick = () => copy(`${page.link}/replay${queryForHere()}`);
const title = gettext("A replay from %(site)s", { site: SITE_NAME });
document.getElementById("copy-embed")?.addEventListener("click", () => {
  const frame = Object.assign(document.createElement("iframe"), { src: `${page.link}/replay/embed`, title, width: "100%", height: "560" });
  copy(frame.outerHTML.replace("></iframe>", ' style="border:0"></iframe>'));
});
const signIn = document.getElementById("sign-in");
signIn?.addEventListener("click", () => signIn.setAttribute("href", `/sign-in?next=${encodeURIComponent(location.pathname + queryForHere())}`));
byId("try").onclick = actionHandler(tryFromHere);
byId("try").hidden = isSolver;
byId("race-ghost").hidden ||= isSolver;
byId("to-race").hidden = !isSolver;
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
render();

try {
  const verdict = await keepTrying(() => api("POST", "/replays/verify", replay), { onDelay: (reason) => setText(byId("verdict"), reason) });
  byId("badge").classList.add(verdict.verified ? "good" : "bad");
  setText(byId("badge"), verdictHeadline(verdict));
  setText(byId("verdict"), explainVerdict(verdict, replay.players));
} catch (error) {
  setText(byId("badge"), gettext("Not checked"));
  setText(byId("verdict"), /** @type {Error} */ (error).message);
}
