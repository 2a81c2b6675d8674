// Draws a knockout's bracket. A phone shows one round at a time, and a wide screen as many as fit.

import { byId, element, link, nameElement, replaceIfChanged } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";

/** @import { Match, Tournament } from "../lib/types.js" */

const MAX_COLUMNS = 4; // A round of eight matches is the tallest that fits a screen.

const wide = matchMedia("(min-width: 760px)");
/** @type {number | null} */ let chosenRound = null;
let redraw = () => {};
wide.onchange = () => redraw();

/** @param {Tournament} tournament */
export const countRounds = ({ entrants }) => Math.ceil(Math.log2(Math.max(entrants.length, 2)));

/**
 * Return the earliest round that has a match to play, or else the last.
 * @param {Tournament} tournament
 */
export const currentRound = (tournament) => tournament.matches.find(({ outcome }) => !outcome)?.round ?? countRounds(tournament);

/**
 * @param {number} round
 * @param {number} rounds
 */
export const roundName = (round, rounds) => [gettext("Final"), gettext("Semi-finals"), gettext("Quarter-finals")][rounds - round] ?? gettext("Round %(number)s", { number: round });

/**
 * @param {Tournament} tournament
 * @param {string | undefined} myId
 */
export function showBracket(tournament, myId) {
  redraw = () => showBracket(tournament, myId);
  const rounds = countRounds(tournament);
  const all = Array.from({ length: rounds }, (_, index) => index + 1);
  const [chosen, firstOfTree] = [chosenRound ?? currentRound(tournament), Math.max(1, rounds - MAX_COLUMNS + 1)];
  const shown = wide.matches && chosen >= firstOfTree ? all.slice(firstOfTree - 1) : [chosen];
  byId("round-choice").hidden = shown.length === rounds;
  replaceIfChanged(byId("round-choice"), all.map((round) => roundButton(round, rounds, shown.includes(round))));
  byId("bracket").classList.toggle("tree", shown.length > 1);
  replaceIfChanged(byId("bracket"), shown.map((round) => column(tournament, round, myId)));
}

/**
 * @param {number} round
 * @param {number} rounds
 * @param {boolean} isShown
 */
function roundButton(round, rounds, isShown) {
  const button = element("button", isShown ? "primary" : "", roundName(round, rounds));
  button.setAttribute("aria-pressed", String(isShown));
  button.onclick = () => {
    chosenRound = round;
    redraw();
    /** @type {HTMLElement} */ (byId("round-choice").children[round - 1]).focus();
  };
  return button;
}

/**
 * @param {Tournament} tournament
 * @param {number} round
 * @param {string | undefined} myId
 */
function column(tournament, round, myId) {
  const rounds = countRounds(tournament);
  const find = (/** @type {number} */ number, /** @type {number} */ position) => tournament.matches.find((each) => each.round === number && each.position === position);
  const boxes = Array.from({ length: 2 ** (rounds - round) }, (_, index) => {
    const [match, feeders] = [find(round, index + 1), [1, 2].map((offset) => find(round - 1, 2 * index + offset)?.winner)];
    // After the first round, each player stands level with the match that they came from.
    const players = round === 1 ? [match?.players[0], match?.players[1]] : feeders;
    return element("li", "", element("div", match && !match.outcome ? "match live" : "match", ...players.map((id) => playerLine(tournament, match, id, myId)), footer(match)));
  });
  const list = element("ol", "", ...boxes);
  list.dataset.matches = String(boxes.length);
  return element("section", "", element("h3", "", roundName(round, rounds)), list);
}

/**
 * @param {Tournament} tournament
 * @param {Match | undefined} match
 * @param {string | null | undefined} id
 * @param {string | undefined} myId
 */
function playerLine({ entrants }, match, id, myId) {
  const seed = entrants.findIndex((user) => user.id === id);
  if (!id || seed < 0) return element("p", "vacant", match ? pgettext("no opponent in a knockout", "Bye") : "…");
  const wins = match?.races.length ? String(match.wins[match.players.indexOf(id)]) : "";
  const state = match?.winner ? (match.winner === id ? "won" : "lost") : "";
  const line = element("p", state, element("small", "", String(seed + 1)), nameElement(entrants[seed], id === myId ? gettext("you") : ""), element("b", "", wins));
  if (state === "won") line.append(element("span", "unseen", pgettext("a game's status", "won")));
  return line;
}

/** @param {Match | undefined} match */
function footer(match) {
  const { races = [], wins = [], outcome } = match ?? {};
  const played = wins.reduce((sum, each) => sum + each, 0);
  const links = races.map((id, index) => (index < played
    ? link(`/races/${id}/replay`, "", races.length > 1 ? gettext("Race %(number)s", { number: index + 1 }) : gettext("Replay"))
    : link(`/races/${id}`, "", gettext("Watch"))));
  return element("div", "", ...links, ...(outcome === "walkover" ? [element("span", "", gettext("Walkover"))] : []));
}
