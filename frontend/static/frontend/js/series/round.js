// The top of a series' page: the current round's state, and the actions that this viewer can take.

import { byId, setText, setVisibility } from "../lib/dom.js";
import { fitRows } from "../lib/fit-rows.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { isolatedName } from "../lib/names.js";
import { ProgressList } from "../live/progress.js";
import { playersOf } from "../live/race-state.js";
import { showReadiness } from "../live/readiness.js";
import { showSchedule } from "../live/schedule.js";
import { startsByItself, waitsForBoth } from "./next-round.js";

/** @import { Race, Series, User } from "../lib/types.js" */

const MAX_PLAYERS_UNDER_BANNER = 2;
const MAX_PLAYERS_IN_ONE_COLUMN = 10;

/** @type {{raceId: string, bars: ProgressList} | null} */
let progress = null;

/** @param {Race} round */
export const countNotReady = ({ players, host }) => players.filter(({ user, ready }) => !ready && user.id !== host).length;

/**
 * @param {Series} series
 * @param {Race | null} round  The latest round, or null until its socket has sent it.
 * @param {User | null} me
 */
export function showRound(series, round, me) {
  const isOn = series.status === "running";
  const isHost = series.host === me?.id;
  const isIn = series.standings.some(({ user, playing }) => playing && user.id === me?.id);
  const isAsking = series.asking.some(({ id }) => id === me?.id);
  const isRemoved = series.removed.some(({ id }) => id === me?.id);
  const players = round?.players ?? [];
  const seat = players.find(({ user }) => user.id === me?.id);
  const waits = round?.status === "waiting";
  const runs = round?.status === "countdown" || round?.status === "running";
  const absent = round ? countNotReady(round) : 0;
  const hasRoom = waits && players.length < round.seats;

  const ownNews =
    (isAsking && !hasRoom && gettext("You have asked to join. The host can let you in.")) ||
    (isRemoved && gettext("The host has removed you, but you can watch.")) ||
    (isIn && runs && !seat && gettext("This round is under way without you. You have a seat in any that follows."));
  const over = series.status === "finished" ? gettext("Finished") : gettext("Ended early");
  setText(byId("stage"), isOn || runs ? gettext("Round %(number)s of %(rounds)s", { number: series.schedule.at(-1)?.number ?? 1, rounds: series.rounds }) : over);
  setText(byId("news"), (isOn && ownNews) || news(series, round));
  setText(byId("join"), hasRoom ? (isHost ? gettext("Play too") : gettext("Join the series")) : gettext("Ask to join"));
  showReadiness(byId("ready"), seat);
  byId("start", HTMLButtonElement).disabled = Boolean(round && waitsForBoth(round));
  byId("join").classList.toggle("primary", !isHost);
  setText(byId("start-ready"), ngettext("Start without the %(count)s not ready", "Start without the %(count)s not ready", absent));
  setText(byId("to-round"), seat?.status === "playing" ? gettext("Back to my game") : gettext("Watch the round"));
  byId("to-round").classList.toggle("primary", seat?.status === "playing");
  if (round) byId("to-round", HTMLAnchorElement).href = `/races/${round.id}`;
  setVisibility({
    "join-form": isOn && round && !seat && !isRemoved && (hasRoom || !(isIn || isAsking || isHost)),
    "name-field": (!me || me.guest) && !isHost,
    ready: waits && seat,
    start: isHost && waits && players.length > (seat && series.schedule.length === 1 ? 1 : 0),
    "share-link": hasRoom && players.length < 2 && !series.night,
    another: !isOn && !runs,
    "start-ready": isHost && waits && absent > 0 && absent < players.length && players.length > 2,
    "end-round": isHost && round?.status === "running" && round.void,
    "to-round": runs,
    progress: round?.status === "running",
    invite: isOn && !series.night,
    leave: isOn && (isIn || isAsking),
    stop: isOn && isHost,
  });
  const isFirst = series.schedule.length === 1;
  if (waits && isFirst) showSchedule(round.scheduled_at);
  document.getElementById("schedule")?.toggleAttribute("hidden", !isOn || !isFirst || Boolean(round && !(waits && round.scheduled_at)));
  document.getElementById("take-over")?.toggleAttribute("hidden", isHost);
  fitStandings(series.standings.length, round?.status === "running");
  if (round) showProgress(round, me);
}

/**
 * @param {Race} round
 * @param {User | null} me
 */
export function showProgress(round, me) {
  if (round.status !== "running") return;
  if (progress?.raceId !== round.id) {
    byId("progress").replaceChildren();
    progress = { raceId: round.id, bars: new ProgressList(byId("progress")) };
  }
  progress.bars.show(playersOf(round, round.void), me?.id);
  progress.bars.fitToScreen({ maxFontPx: 24 });
}

/**
 * Give the standings the height of a wide screen between rounds, so that a projector shows everyone.
 * @param {number} count
 * @param {boolean} isRunning  While a round runs, its progress bars take that space.
 */
function fitStandings(count, isRunning) {
  const standings = byId("standings");
  const isCrowded = count > MAX_PLAYERS_IN_ONE_COLUMN;
  standings.closest(".series")?.classList.toggle("standings-first", count > MAX_PLAYERS_UNDER_BANNER && !isRunning);
  standings.classList.toggle("crowded", isCrowded);
  fitRows(standings, count, isCrowded ? { rowEms: 1.7, columnEms: 13, maxFontPx: 28 } : { rowEms: 3, columnEms: 24, maxFontPx: 26 });
}

/**
 * @param {Series} series
 * @param {Race | null} round
 */
function news({ status, standings, schedule, scheduled_at, night }, round) {
  if (round?.status === "countdown" || round?.status === "running") return round.void ? gettext("This round is void. It will be played again once it ends.") : gettext("The round is under way.");
  if (status !== "running") {
    if (scheduled_at && !schedule.length) return gettext("It was called off, or nobody was ready at its time.");
    const firsts = standings.filter(({ place, cards }) => place === 1 && cards);
    if (firsts.length !== 1) return firsts.length ? gettext("First place is shared.") : gettext("Nobody scored.");
    return ngettext("%(name)s wins, with %(count)s point.", "%(name)s wins, with %(count)s points.", firsts[0].points, { name: isolatedName(firsts[0].user) });
  }
  if (round?.status !== "waiting") return gettext("Dealing the next round…");
  const { players, seats } = round;
  if (players.length < Math.min(2, seats) && !night) {
    if (schedule.length <= 1) return gettext("Waiting for players. Send them the link.");
    return players.length ? gettext("Only one player is left. Others can join by the link.") : gettext("No players are left. Others can join by the link.");
  }
  const readiness = ngettext("%(count)s of %(players)s ready.", "%(count)s of %(players)s ready.", players.filter(({ ready }) => ready).length, { players: players.length });
  if (round.scheduled_at) return schedule.length > 1 ? `${readiness} ${startsByItself(round.scheduled_at)}` : readiness;
  const byHost = waitsForBoth(round) ? gettext("The host can start once both are.") : gettext("The host starts the round.");
  const start = players.length < seats ? byHost : gettext("It starts when all are.");
  return `${readiness} ${start}`;
}
