// A puzzle's page. The server judges each move, and the page then plays out the easy ending or the dead end.

import { celebrate } from "../board/celebration.js";
import { describeMove, describePile, pilesInMove, pilesOf, scoreOf } from "../board/piles.js";
import { api, ensureUser } from "../lib/api.js";
import { theCardSign } from "../lib/card-names.js";
import { announce, byId, setText } from "../lib/dom.js";
import { capitalize, listOf, sentences } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { preferences } from "../lib/preferences.js";
import { share } from "../lib/sharing.js";
import { sound } from "../lib/sound.js";
import { pause } from "../lib/timers.js";
import { listenToKeys } from "../play/keyboard.js";
import { RequestGame } from "../play/request-game.js";
import { moveAsPhrase } from "../review/words.js";
import { OpenTable } from "./open-table.js";

/** @import { Game, Puzzle, PuzzleAttempt, PuzzleFailure } from "../lib/types.js" */
/** @typedef {Partial<PuzzleAttempt> & {game: Omit<Game, "seq">}} Answer */

const QUICK_MS = 70;
const READABLE_MS = 260;
const SLOW_MS = 1100;
const SLOW_MOVES = 5;

/** @type {Puzzle} */
const puzzle = JSON.parse(byId("puzzle").textContent ?? "");
const table = new OpenTable(puzzle);
const say = (/** @type {string} */ words) => setText(byId("words"), words);

/** @type {AbortController | null} Set once a try has ended. Aborting it stops what the page is playing out. */
let playback = null;

/** @type {RequestGame<Answer>} */
const game = new RequestGame(table.view, {
  ask,
  answer: receive,
  delay: () => say(gettext("The server cannot be reached. Trying again…")),
  change: () => playback || (game.queue.expected && table.show(game.queue.expected.board)),
  stored(move, before, after) {
    sound(scoreOf(after) > scoreOf(before) ? "home" : "card");
    announce(describeMove(before, move));
  },
});

/**
 * @param {string[]} moves
 * @returns {Promise<Answer>}
 */
async function ask(moves) {
  if (moves.length && !document.body.dataset.user) await ensureUser();
  const found = moves.length ? await api("POST", `/puzzles/${puzzle.id}/attempts`, { moves }) : { ...puzzle, status: "open" };
  const status = found.status === "open" ? "playing" : "stopped";
  return { ...found, game: { status, board: found.board, legal: found.legal, sweep: [], can_undo: moves.length > 0, can_restart: false } };
}

/** @param {Answer} answer */
function receive({ status, line, failure, rating, rating_change: change }) {
  const [hasMoved, isOpen] = [game.played.length > 0, status === "open"];
  Object.assign(byId("undo"), { disabled: !hasMoved, hidden: !isOpen });
  byId("again", HTMLButtonElement).disabled = !hasMoved;
  byId("again").classList.toggle("primary", status === "failed");
  byId("next").classList.toggle("primary", status === "solved");
  byId("show-win").hidden = !failure;
  if (isOpen || !line) {
    return say(hasMoved ? gettext("Keep going. The end plays itself once it is easy.") : sentences(byId("words").dataset.task, gettext("The stock and waste are laid out top card first.")));
  }
  const rated = typeof change === "number" && gettext("Your puzzle rating is now %(rating)s (%(change)s).", { rating: rating ?? 0, change: (change < 0 ? "−" : "+") + Math.abs(change) });
  byId(failure ? "again" : "next").focus();
  if (!failure) {
    say(sentences(gettext("Solved! The rest is easy."), rated));
    return void playWin(line, game.played.length, 0);
  }
  showDeadEnd(failure, sentences(rated, puzzle.is_own_mistake && gettext("It will come back in a few days.")));
  byId("show-win").onclick = () => {
    const from = failure.better ? failure.lost_at - 1 : 0;
    say(capitalize(gettext("%(move)s keeps the win.", { move: moveAsPhrase(table.boardsAlong(line)[from], line[from]) })));
    playWin(line, from, SLOW_MOVES);
  };
}

/**
 * Show the boards along a line from one of its moves on. Return null if something else took over meanwhile.
 * @param {string[]} line
 * @param {number} from
 * @param {(shown: number) => number} msBefore  The pause before each move. None is shown if it is 0.
 */
async function playOut(line, from, msBefore) {
  playback?.abort();
  const { signal } = (playback = new AbortController());
  const boards = table.boardsAlong(line);
  for (let index = from; index < line.length; index++) {
    const ms = msBefore(index - from);
    if (!ms) continue;
    table.show(boards[index]);
    table.view.mark("hinted", ms === SLOW_MS ? pilesInMove(boards[index], line[index]) : []);
    await pause(ms);
    if (signal.aborted) return null;
  }
  table.view.mark("hinted", []);
  return { last: boards[line.length], signal };
}

/**
 * @param {string[]} line
 * @param {number} from
 * @param {number} slowMoves
 */
async function playWin(line, from, slowMoves) {
  const end = await playOut(line, from, (shown) => (shown < slowMoves ? SLOW_MS : preferences.still ? 0 : QUICK_MS));
  if (!end) return;
  table.view.show(end.last, { glide: false });
  table.show(end.last);
  sound("win");
  celebrate(table.view, end.signal);
}

/**
 * @param {PuzzleFailure} failure
 * @param {string} aftermath
 */
async function showDeadEnd({ lost_at, dead_end, buried }, aftermath) {
  const move = moveAsPhrase(table.boardsAlong(dead_end)[lost_at - 1], dead_end[lost_at - 1]);
  const verdict = gettext("No win is left after %(move)s.", { move });
  say(sentences(verdict, gettext("Watch where it leads."), aftermath));
  sound("behind");
  const end = await playOut(dead_end, lost_at, (shown) => (preferences.still ? 0 : shown ? READABLE_MS : SLOW_MS + 1));
  if (!end) return;
  table.show(end.last, buried);
  const cards = listOf(buried.map(theCardSign));
  say(sentences(verdict, ngettext("Playing on leaves %(cards)s buried.", "Playing on leaves %(cards)s buried.", buried.length, { cards }), aftermath));
}

function startAgain() {
  playback?.abort();
  playback = null;
  table.view.mark("hinted", []);
  game.start();
}

/** @param {(game: Game) => string[]} words */
const read = (words) => () => game.queue.game && announce(words(game.queue.game).join(". "));

listenToKeys(game.hand, {
  u: () => byId("undo").click(),
  b: read(({ board }) => Object.keys(pilesOf(board)).map((pile) => describePile(board, pile))),
  m: read(({ board, legal }) => legal.map((move) => describeMove(board, move))),
}, () => true, table.view.signal);
byId("undo").onclick = () => game.intents.play("undo");
byId("again").onclick = startAgain;
byId("share").onclick = () => share(puzzle.url);
game.start();
