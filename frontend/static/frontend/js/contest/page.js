// A contest's page: its invitation link, the form to enter it, and the standings.

import { api, actionHandler, ensureUser, retryBriefly, renameIfGuest } from "../lib/api.js";
import { byId, element, linkedName, pageData, setText, setVisibility } from "../lib/dom.js";
import { describeTerms, localTime } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { isolatedName } from "../lib/names.js";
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
  setText(byId("stage"), acceptsGames ? gettext("Play by %(time)s", { time: localTime(closes_at) }) : isOpen ? gettext("Closed") : gettext("Finished"));
  setText(byId("news"), acceptsGames ? newsWhileOpen(contest, own, mayPlay) : isOpen ? gettext("The deadline has passed. It finishes when the last game ends.") : resultOf(contest));
  setText(byId("terms"), [ngettext("%(count)s player", "%(count)s players", seats), ...describeTerms(deal, true, contest)].join(" · "));
  setText(byId("to-game"), isOpen ? gettext("Back to my game") : gettext("Review my game"));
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
  if (mayPlay) return gettext("Everyone gets the same cards, and one try. Your clock starts when you press Play.");
  if (own?.status === "playing") return gettext("Your clock is running.");
  const left = contest.seats - finishedEntries(contest).length;
  const toCome = ngettext("It finishes after %(count)s more game, or at the deadline.", "It finishes after %(count)s more games, or at the deadline.", left);
  return (own ? [gettext("Your game is in."), toCome, gettext("You will be told the result.")] : [gettext("Every seat is taken, but you can follow it here."), toCome]).join(" ");
}

/** @param {Contest} contest */
function resultOf({ entries }) {
  const firsts = entries.filter(({ place }) => place === 1);
  if (entries.length < 2) return entries.length ? gettext("Only %(name)s played.", { name: isolatedName(firsts[0].user) }) : gettext("Nobody played.");
  if (firsts.length > 1) return gettext("First place is shared.");
  return firsts[0].user.id === page.me?.id ? gettext("You won!") : gettext("%(name)s won.", { name: isolatedName(firsts[0].user) });
}

/**
 * @param {Contest} contest
 * @param {string} myId
 */
function showEntries(contest, myId) {
  const played = finishedEntries(contest);
  showStandings(byId("standings"), withPlaces(played), myId);
  for (const { user, status } of contest.entries.filter((entry) => !played.includes(entry))) {
    const who = [linkedName(user, user.id === myId ? gettext("you") : ""), element("small", "", status === "playing" ? gettext("playing now") : gettext("has not begun"))];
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
