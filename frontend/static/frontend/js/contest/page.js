// A contest's page: its invitation link, the form to enter it, and the standings.

import { api, actionHandler, ensureUser, retryBriefly, renameIfGuest } from "../lib/api.js";
import { byId, element, linkedName, pageData, setText, setVisibility } from "../lib/dom.js";
import { isolatedName, localTime, plural, describeTerms } from "../lib/format.js";
import { serverNow } from "../lib/server-time.js";
import { setUpInvitation } from "../lib/sharing.js";
import { withPlaces, showStandings, standingsRow } from "../lib/standings.js";
import { follow } from "../live/following.js";
import { showConnection } from "../live/offline.js";
import { finishedEntries } from "../live/recorded.js";

/** @import { Contest, Entry } from "../lib/types.js" */

const MAX_TIMER_MS = 86_400_000;

const page = pageData();
let deadlineTimer = 0;

/** @param {Contest} contest */
function render(contest) {
  const { status, entries, seats, held_for, closes_at, deal } = contest;
  const myId = page.me?.id ?? "";
  const [isOpen, own] = [status === "open", entries.find(({ user }) => user.id === myId)];
  const timeLeft = Date.parse(closes_at) - serverNow();
  const [acceptsGames, free] = [isOpen && timeLeft > 0, seats - entries.length - held_for.length];
  clearTimeout(deadlineTimer);
  if (acceptsGames) deadlineTimer = setTimeout(() => render(contest), Math.min(timeLeft, MAX_TIMER_MS));
  const mayPlay = acceptsGames && (own ? own.status === "waiting" : free > 0 || held_for.includes(myId));
  setText(byId("stage"), acceptsGames ? `Play by ${localTime(closes_at)}` : isOpen ? "Closed" : "Finished");
  setText(byId("news"), acceptsGames ? newsWhileOpen(contest, own, mayPlay) : isOpen ? "The deadline has passed. It finishes when the last game ends." : resultOf(contest));
  setText(byId("terms"), [plural(seats, "player"), ...describeTerms(deal, true, contest)].join(" · "));
  setText(byId("to-game"), isOpen ? "Back to my game" : "Review my game");
  if (own) byId("to-game", HTMLAnchorElement).href = `/races/${own.race}`;
  showEntries(contest, myId);
  setVisibility({
    enter: mayPlay,
    "first-time": mayPlay,
    "name-field": !page.me || page.me.guest,
    "to-game": own && (own.status === "playing" || !isOpen),
    "to-replay": !isOpen && entries.length,
    another: !isOpen || !(own || mayPlay),
    invite: acceptsGames && free > 0 && (own || contest.host === myId),
    entries: entries.length,
  });
}

/**
 * @param {Contest} contest
 * @param {Entry | undefined} own
 * @param {boolean} mayPlay
 */
function newsWhileOpen(contest, own, mayPlay) {
  if (mayPlay) return "Everyone gets the same cards, and one try. Your clock starts when you press Play.";
  if (own?.status === "playing") return "Your clock is running.";
  const left = contest.seats - finishedEntries(contest).length;
  const toCome = `It finishes after ${plural(left, "more game")}, or at the deadline.`;
  return own ? `Your game is in. ${toCome} You will be told the result.` : `Every seat is taken, but you can follow it here. ${toCome}`;
}

/** @param {Contest} contest */
function resultOf({ entries }) {
  const firsts = entries.filter(({ place }) => place === 1);
  if (entries.length < 2) return entries.length ? `Only ${isolatedName(firsts[0].user)} played.` : "Nobody played.";
  if (firsts.length > 1) return "First place is shared.";
  return firsts[0].user.id === page.me?.id ? "You won!" : `${isolatedName(firsts[0].user)} won.`;
}

/**
 * @param {Contest} contest
 * @param {string} myId
 */
function showEntries(contest, myId) {
  const played = finishedEntries(contest);
  showStandings(byId("standings"), withPlaces(played), myId);
  for (const { user, status } of contest.entries.filter((entry) => !played.includes(entry))) {
    const who = [linkedName(user, user.id === myId ? "you" : ""), element("small", "", status === "playing" ? "playing now" : "has not begun")];
    byId("standings").append(standingsRow("–", who, "–", "–"));
  }
}

const name = byId("name", HTMLInputElement);
name.value = page.me?.name ?? "";
byId("enter").onsubmit = actionHandler(async () => {
  page.me = await renameIfGuest(page.me ?? (await ensureUser(name.value)), name.value);
  const race = await retryBriefly(() => api("POST", `/contests/${page.id}/enter`));
  location.assign(`/races/${race.id}`);
});
setUpInvitation(page.link);
render(JSON.parse(byId("contest").textContent ?? ""));
follow("contest", page.id, render, { online: showConnection });
