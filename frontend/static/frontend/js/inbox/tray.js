// The inbox tray, on every page. During a game it collapses into a badge, so that it covers no card.

import { announce, byId, element, link, replaceIfChanged, setText } from "../lib/dom.js";
import { localTime } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { serverNow } from "../lib/server-time.js";
import { sound } from "../lib/sound.js";
import { readStored, writeStored } from "../lib/storage.js";
import { listen, shownHere } from "../live/events.js";
import { watchForBans } from "./bans.js";
import { challengeButtons, challengeHeadline, challengeTerms } from "./challenges.js";
import { raceReminder } from "./items.js";
import { markRead, noticeButtons, readNoticeIds } from "./notices.js";

/** @import { Challenge, EventMessage, Notice, Race } from "../lib/types.js" */
/**
 * @typedef {object} Item
 * @property {string} key  Identifies the item in the stored lists of dismissed and postponed items.
 * @property {string} words
 * @property {string} [more]
 * @property {HTMLElement[]} actions
 * @property {(string | null)[]} about  The ids of the things that it is about.
 * @property {number} [from]  The time from which to show it.
 * @property {boolean} [needsAnswer]
 * @property {boolean} [isNotice]  Whether it is a notice, which the server keeps until it is read. `key` is then its
 *   id.
 */

const [DISMISSED_KEY, POSTPONED_KEY] = ["duchess-dismissed", "duchess-put-off"];
const [MAX_SHOWN, MAX_STORED_KEYS] = [2, 100];
const REMINDERS_EVERY_MS = 15_000;

/** @type {Map<string, Item>} */ const items = new Map(); // open challenges and live races
/** @type {Notice[]} */ let notices = [];
/** @type {Set<string>} */ const announced = new Set();
const tray = byId("inbox");
let myId = "";

/** @type {(list: string) => string[]} */
const storedKeys = (list) => readStored(list) ?? [];
/** @type {(list: string, key: string, isIn: boolean) => unknown} */
const updateStoredKeys = (list, key, isIn) => writeStored(list, [...storedKeys(list).filter((each) => each !== key), ...(isIn ? [key] : [])].slice(-MAX_STORED_KEYS));

/** @param {EventMessage} message */
function receive(message) {
  if (message.type === "inbox") receiveInbox(message);
  else if (message.type === "error" && message.code === "unauthenticated") forgetAll();
  else if (message.type === "notices") notices = message.notices;
  else if (message.type === "challenge") receiveChallenge(message.challenge);
  else if (message.type === "race") receiveRace(message.race, true);
  else return;
  render();
}

function forgetAll() {
  items.clear();
  notices = [];
}

/** @param {Extract<EventMessage, {type: "inbox"}>} inbox */
function receiveInbox({ user, challenges, races }) {
  myId = user.id;
  forgetAll();
  for (const race of races) receiveRace(race, false);
  challenges.forEach(receiveChallenge);
}

/** @param {Challenge} challenge */
function receiveChallenge(challenge) {
  const { id, status, from } = challenge;
  if (status !== "open") return void items.delete(id); // its race, or a notice, shows what became of it
  const actions = challengeButtons(challenge, myId, (answered) => receive({ type: "challenge", challenge: answered }));
  items.set(id, { key: `${id} ${status}`, words: challengeHeadline(challenge, myId), more: challengeTerms(challenge), actions, about: [id], needsAnswer: from.id !== myId });
}

/**
 * @param {Race} race
 * @param {boolean} hasJustChanged
 */
function receiveRace(race, hasJustChanged) {
  const reminder = raceReminder(race, myId, hasJustChanged);
  if (!reminder) return void items.delete(race.id);
  const key = `${race.id} ${race.status === "waiting" ? (race.scheduled_at ?? "waiting") : "running"}`;
  items.set(race.id, { key, words: reminder.words, from: reminder.from, actions: [link(reminder.href, "button primary", reminder.label)], about: [race.id, race.series, race.rematch] });
}

/**
 * @param {Notice} notice
 * @returns {Item}
 */
const itemFor = (notice) => ({ key: notice.id, words: notice.message, more: notice.at ? localTime(notice.at) : "", actions: noticeButtons(notice), about: notice.shown_by, isNotice: true });

/** List the items to show: challenges and races first, then notices that need a decision, then other notices. */
function itemsToShow() {
  const isOnThisPage = (/** @type {(string | null)[]} */ ids) => ids.some((id) => id && shownHere.has(id));
  // Mark a notice as read if this page shows the same news, unless it needs a decision.
  if (!document.hidden) markRead(notices.filter(({ shown_by, actions }) => isOnThisPage(shown_by) && !actions.length).map(({ id }) => id));
  const unread = notices.filter(({ id }) => !readNoticeIds.has(id));
  // Put the oldest first, so that a new notice does not move a button from under the finger.
  const stored = unread.reverse().sort((a, b) => Math.sign(b.actions.length) - Math.sign(a.actions.length));
  const hasPendingRequest = (/** @type {Item} */ { about }) => unread.some(({ race, actions }) => actions.length && race === about[0]);
  const dismissed = storedKeys(DISMISSED_KEY);
  const live = [...items.values()].filter((item) => !dismissed.includes(item.key) && (item.from ?? 0) <= serverNow() && !hasPendingRequest(item));
  return [...live, ...stored.map(itemFor)].filter(({ about }) => !isOnThisPage(about));
}

function render() {
  const toShow = itemsToShow();
  for (const { key, words, needsAnswer, from } of toShow.filter((item) => !announced.has(item.key))) {
    announced.add(key);
    announce(words.replace(/\.?$/, "."));
    if (needsAnswer || from) sound("arrival");
  }
  const more = toShow.length > MAX_SHOWN ? [overflowRow(toShow.length - MAX_SHOWN)] : [];
  replaceIfChanged(byId("inbox-items"), [...toShow.slice(0, MAX_SHOWN).map(rowFor), ...more]);
  tray.hidden = !toShow.length;
  const postponed = storedKeys(POSTPONED_KEY);
  tray.classList.toggle("put-off", toShow.every(({ key }) => postponed.includes(key)));
  setText(byId("inbox-pill"), ngettext("%(count)s to answer", "%(count)s to answer", toShow.length));
  const badge = document.getElementById("inbox-badge");
  if (!badge) return;
  badge.onclick = () => setExpanded(!tray.classList.contains("unfolded"));
  setText(badge, String(toShow.length));
  Object.assign(badge, { hidden: tray.hidden, ariaLabel: ngettext("%(count)s message for you", "%(count)s messages for you", toShow.length) });
  if (tray.hidden) setExpanded(false);
}

/** @param {Item} item */
function rowFor({ key, words, more, actions, needsAnswer, isNotice, about }) {
  const dismiss = Object.assign(element("button", "link dismiss", "✕"), { ariaLabel: needsAnswer ? gettext("Answer later") : gettext("Dismiss"), value: key });
  dismiss.onclick = () => {
    if (needsAnswer) {
      for (const item of itemsToShow()) updateStoredKeys(POSTPONED_KEY, item.key, true);
      setExpanded(false);
    } else if (isNotice) {
      markRead([key]);
    } else {
      updateStoredKeys(DISMISSED_KEY, key, true);
      items.delete(about[0] ?? "");
    }
    render();
  };
  const text = element("p", "", element("b", "", words), ...(more ? [element("small", "", more)] : []));
  return element("li", "", text, dismiss, ...(actions.length ? [element("div", "actions", ...actions)] : []));
}

/** @param {number} count */
function overflowRow(count) {
  const row = element("li", "quiet", ngettext("And %(count)s more after these.", "And %(count)s more after these.", count));
  // "Dismiss the news" leaves moderators' messages and requests, which the player must see.
  const news = () => notices.filter(({ path, actions }) => path && !actions.length).map(({ id }) => id);
  const dismissNews = () => {
    markRead(news());
    render();
  };
  if (news().length > MAX_SHOWN) row.append(Object.assign(element("button", "link", gettext("Dismiss the news")), { onclick: dismissNews }));
  return row;
}

/** @param {boolean} isOpen */
function setExpanded(isOpen) {
  tray.classList.toggle("unfolded", isOpen);
  document.getElementById("inbox-badge")?.setAttribute("aria-expanded", String(isOpen));
}

byId("inbox-pill").onclick = () => {
  writeStored(POSTPONED_KEY, null);
  render();
};
setInterval(() => [...items.values()].some(({ from }) => from) && render(), REMINDERS_EVERY_MS);
addEventListener("shown-here", render);
addEventListener("view-changed", () => {
  setExpanded(false);
  render();
});
document.addEventListener("visibilitychange", render);
addEventListener("storage", ({ key }) => key === DISMISSED_KEY && render());
function start() {
  listen({ message: receive });
  watchForBans();
}
if (document.body.dataset.user) start();
else addEventListener("signed-in", start, { once: true });
