// The player's news, on every page. During a game it is folded into a badge, and covers no card.

import { announce, byId, element, link, replaceIfChanged, setText } from "../lib/dom.js";
import { localTime, plural } from "../lib/format.js";
import { serverNow } from "../lib/server-time.js";
import { sound } from "../lib/sound.js";
import { recall, store } from "../lib/storage.js";
import { listen, shownHere } from "../live/events.js";
import { watchForBans } from "./bans.js";
import { challengeButtons, challengeNews, challengeTerms } from "./challenges.js";
import { racePointer } from "./items.js";
import { markRead, noticeButtons, readHere } from "./notices.js";

/** @import { Challenge, EventMessage, Notice, Race } from "../lib/types.js" */
/**
 * @typedef {object} Item
 * @property {string} key  Under which it stays dismissed.
 * @property {string} words
 * @property {string} [more]
 * @property {HTMLElement[]} actions
 * @property {(string | null)[]} about  The ids of what it tells of.
 * @property {number} [from]  When it is worth showing.
 * @property {boolean} [needsAnswer]
 * @property {boolean} [isNotice]  The server keeps it until it is read, under the id that is its key.
 */

const [DISMISSED, PUT_OFF] = ["duchess-dismissed", "duchess-put-off"];
const [MOST_SHOWN, MOST_KEPT] = [2, 100];
const REMINDERS_EVERY_MS = 15_000;

/** @type {Map<string, Item>} */ const items = new Map(); // open challenges and live races
/** @type {Notice[]} */ let notices = [];
/** @type {Set<string>} */ const told = new Set();
const tray = byId("inbox");
let myId = "";

/** @type {(list: string) => string[]} */
const kept = (list) => recall(list) ?? [];
/** @type {(list: string, key: string, isIn: boolean) => unknown} */
const keep = (list, key, isIn) => store(list, [...kept(list).filter((each) => each !== key), ...(isIn ? [key] : [])].slice(-MOST_KEPT));

/** @param {EventMessage} message */
function take(message) {
  if (message.type === "inbox") takeInbox(message);
  else if (message.type === "error" && message.code === "unauthenticated") forgetAll();
  else if (message.type === "notices") notices = message.notices;
  else if (message.type === "challenge") takeChallenge(message.challenge);
  else if (message.type === "race") takeRace(message.race, true);
  else return;
  render();
}

function forgetAll() {
  items.clear();
  notices = [];
}

/** @param {Extract<EventMessage, {type: "inbox"}>} inbox */
function takeInbox({ user, challenges, races }) {
  myId = user.id;
  forgetAll();
  for (const race of races) takeRace(race, false);
  challenges.forEach(takeChallenge);
}

/** @param {Challenge} challenge */
function takeChallenge(challenge) {
  const { id, status, from } = challenge;
  if (status !== "open") return void items.delete(id); // its race or a notice tells the rest
  const actions = challengeButtons(challenge, myId, (answered) => take({ type: "challenge", challenge: answered }));
  items.set(id, { key: `${id} ${status}`, words: challengeNews(challenge, myId), more: challengeTerms(challenge), actions, about: [id], needsAnswer: from.id !== myId });
}

/**
 * @param {Race} race
 * @param {boolean} isNews
 */
function takeRace(race, isNews) {
  const pointer = racePointer(race, myId, isNews);
  if (!pointer) return void items.delete(race.id);
  const key = `${race.id} ${race.status === "waiting" ? (race.scheduled_at ?? "waiting") : "running"}`;
  items.set(race.id, { key, words: pointer.words, from: pointer.from, actions: [link(pointer.href, "button primary", pointer.label)], about: [race.id, race.series, race.rematch] });
}

/**
 * @param {Notice} notice
 * @returns {Item}
 */
const itemFor = (notice) => ({ key: notice.id, words: notice.message, more: notice.at ? localTime(notice.at) : "", actions: noticeButtons(notice), about: notice.shown_by, isNotice: true });

/** Live items lead, and then notices that ask for a decision. */
function wantedItems() {
  const isOnThisPage = (/** @type {(string | null)[]} */ ids) => ids.some((id) => id && shownHere.has(id));
  // This page says the same. One that asks for a decision stays until that is made.
  if (!document.hidden) markRead(notices.filter(({ shown_by, actions }) => isOnThisPage(shown_by) && !actions.length).map(({ id }) => id));
  const unread = notices.filter(({ id }) => !readHere.has(id));
  // Oldest first, so that a newcomer moves no button from under a finger.
  const stored = unread.reverse().sort((a, b) => Math.sign(b.actions.length) - Math.sign(a.actions.length));
  const isAskedOf = (/** @type {Item} */ { about }) => unread.some(({ race, actions }) => actions.length && race === about[0]);
  const dismissed = kept(DISMISSED);
  const live = [...items.values()].filter((item) => !dismissed.includes(item.key) && (item.from ?? 0) <= serverNow() && !isAskedOf(item));
  return [...live, ...stored.map(itemFor)].filter(({ about }) => !isOnThisPage(about));
}

function render() {
  const wanted = wantedItems();
  for (const { key, words, needsAnswer, from } of wanted.filter((item) => !told.has(item.key))) {
    told.add(key);
    announce(words.replace(/\.?$/, "."));
    if (needsAnswer || from) sound("arrival");
  }
  const more = wanted.length > MOST_SHOWN ? [rowForTheRest(wanted.length - MOST_SHOWN)] : [];
  replaceIfChanged(byId("inbox-items"), [...wanted.slice(0, MOST_SHOWN).map(rowFor), ...more]);
  tray.hidden = !wanted.length;
  const putOff = kept(PUT_OFF);
  tray.classList.toggle("put-off", wanted.every(({ key }) => putOff.includes(key)));
  setText(byId("inbox-pill"), `${wanted.length} to answer`);
  const badge = document.getElementById("inbox-badge");
  if (!badge) return;
  badge.onclick = () => unfold(!tray.classList.contains("unfolded"));
  setText(badge, String(wanted.length));
  Object.assign(badge, { hidden: tray.hidden, ariaLabel: `${plural(wanted.length, "message")} for you` });
  if (tray.hidden) unfold(false);
}

/** @param {Item} item */
function rowFor({ key, words, more, actions, needsAnswer, isNotice, about }) {
  const dismiss = Object.assign(element("button", "link dismiss", "✕"), { ariaLabel: needsAnswer ? "Answer later" : "Dismiss", value: key });
  dismiss.onclick = () => {
    if (needsAnswer) {
      for (const item of wantedItems()) keep(PUT_OFF, item.key, true);
      unfold(false);
    } else if (isNotice) {
      markRead([key]);
    } else {
      keep(DISMISSED, key, true);
      items.delete(about[0] ?? "");
    }
    render();
  };
  const text = element("p", "", element("b", "", words), ...(more ? [element("small", "", more)] : []));
  return element("li", "", text, dismiss, ...(actions.length ? [element("div", "actions", ...actions)] : []));
}

/** @param {number} count */
function rowForTheRest(count) {
  const row = element("li", "quiet", `And ${count} more after these.`);
  // A moderator's word and a request are not dismissed unseen.
  const news = () => notices.filter(({ path, actions }) => path && !actions.length).map(({ id }) => id);
  const dismissNews = () => {
    markRead(news());
    render();
  };
  if (news().length > MOST_SHOWN) row.append(Object.assign(element("button", "link", "Dismiss the news"), { onclick: dismissNews }));
  return row;
}

/** @param {boolean} isOpen */
function unfold(isOpen) {
  tray.classList.toggle("unfolded", isOpen);
  document.getElementById("inbox-badge")?.setAttribute("aria-expanded", String(isOpen));
}

byId("inbox-pill").onclick = () => {
  store(PUT_OFF, null);
  render();
};
setInterval(() => [...items.values()].some(({ from }) => from) && render(), REMINDERS_EVERY_MS);
addEventListener("shown-here", render);
addEventListener("view-changed", () => {
  unfold(false);
  render();
});
document.addEventListener("visibilitychange", render);
addEventListener("storage", ({ key }) => key === DISMISSED && render());
function start() {
  listen({ message: take });
  watchForBans();
}
if (document.body.dataset.user) start();
else addEventListener("signed-in", start, { once: true });
