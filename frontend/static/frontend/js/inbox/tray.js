// The player's news, on every page. During a game it is folded into a badge, and covers no card.

import { api } from "../lib/api.js";
import { announce, byId, element, link, replaceIfChanged, setText } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { sound } from "../lib/sound.js";
import { recall, store } from "../lib/storage.js";
import { listen, shownHere } from "../live/events.js";
import { challengeButtons, challengeNews, challengeTerms } from "./challenges.js";
import { contestPointer, racePointer } from "./items.js";

/** @import { Challenge, Contest, EventMessage, Race } from "../lib/types.js" */
/** @import { Pointer } from "./items.js" */

/**
 * @typedef {object} Item
 * @property {string} key  Under which it stays dismissed.
 * @property {string} words
 * @property {string} [more]
 * @property {HTMLElement[]} actions
 * @property {(string | null)[]} about  The ids of what it tells of.
 * @property {number} [from]  When it is worth showing.
 * @property {string} [sender]
 * @property {boolean} [needsAnswer]
 * @property {boolean} [isLive]
 */

const [DISMISSED, PUT_OFF, AWAITED] = ["duchess-dismissed", "duchess-put-off", "duchess-awaited"];
const [MOST_SHOWN, MOST_KEPT] = [2, 100];
const REMINDERS_EVERY_MS = 15_000;

/** @type {Map<string, Item>} */ const items = new Map();
/** @type {Set<string>} */ const liveRaces = new Set();
/** @type {Set<string>} */ const told = new Set();
const [tray, badge] = [byId("inbox"), document.getElementById("inbox-badge")];
let myId = "";

/** @type {(list: string) => string[]} */
const kept = (list) => recall(list) ?? [];
/** @type {(list: string, key: string, isIn: boolean) => unknown} */
const keep = (list, key, isIn) => store(list, [...kept(list).filter((each) => each !== key), ...(isIn ? [key] : [])].slice(-MOST_KEPT));

/** @param {EventMessage} message */
function take(message) {
  if (message.type === "inbox") takeInbox(message);
  else if (message.type === "error" && message.code === "unauthenticated") items.clear();
  else if (message.type === "challenge") takeChallenge(message.challenge);
  else if (message.type === "race") takeRace(message.race, true);
  else if (message.type === "contest") takeContest(message.contest);
  else return;
  render();
}

/** @param {Extract<EventMessage, {type: "inbox"}>} inbox */
function takeInbox({ user, challenges, races, contests }) {
  myId = user.id;
  for (const [id, { isLive }] of items) if (isLive) items.delete(id);
  contests.forEach(takeContest);
  for (const race of races) takeRace(race, false);
  challenges.forEach(takeChallenge);
  // One that was answered between two pages, or while the site was closed.
  for (const id of kept(AWAITED).filter((each) => !items.has(each))) {
    api("GET", `/challenges/${id}`).then((challenge) => take({ type: "challenge", challenge }), ({ code }) => keep(AWAITED, id, code !== "not_found"));
  }
}

/** @param {Challenge} challenge */
function takeChallenge(challenge) {
  const { id, status, from, race } = challenge;
  const [isOpen, isMine] = [status === "open", from.id === myId];
  if (isMine) keep(AWAITED, id, isOpen);
  const isOwnDoing = status === (isMine ? "withdrawn" : "declined");
  if (race || isOwnDoing) return void items.delete(id); // an accepted one's race tells the rest
  // A new challenge takes the place of word that the last was withdrawn.
  for (const [key, item] of items) if (isOpen && item.sender === from.id && !item.isLive) items.delete(key);
  const actions = challengeButtons(challenge, myId, (answered) => take({ type: "challenge", challenge: answered }));
  const words = challengeNews(challenge, myId);
  items.set(id, { key: `${id} ${status}`, words, more: isOpen ? challengeTerms(challenge) : "", actions, about: [id], sender: isMine ? "" : from.id, needsAnswer: isOpen && !isMine, isLive: isOpen });
}

/**
 * @param {Race} race
 * @param {boolean} isNews
 */
function takeRace(race, isNews) {
  const [wasLive, isLive] = [liveRaces.delete(race.id), race.status !== "finished" && race.status !== "cancelled"];
  if (isLive && race.players.some(({ user }) => user.id === myId)) liveRaces.add(race.id);
  if (!isLive && !wasLive && !items.get(race.id)?.isLive) return; // such as the offer of a rematch
  const stage = race.status === "countdown" ? "running" : race.status;
  point(race.id, stage, racePointer(race, myId, { isNews, wasLive }), { about: [race.id, race.series, race.rematch], isLive });
}

/** @param {Contest} contest */
function takeContest(contest) {
  const isMine = contest.host === myId || contest.entries.some(({ user }) => user.id === myId);
  if (isMine) point(contest.id, contest.status, contestPointer(contest, myId), { about: [contest.id] });
}

/**
 * @param {string} id
 * @param {string} stage
 * @param {Pointer | null} pointer
 * @param {Pick<Item, "about" | "isLive">} rest
 */
function point(id, stage, pointer, rest) {
  if (pointer) items.set(id, { key: `${id} ${stage}`, words: pointer.words, from: pointer.from, actions: [link(pointer.href, "button primary", pointer.label)], ...rest });
  else items.delete(id);
}

function render() {
  const isOnThisPage = (/** @type {Item} */ { about }) => about.some((id) => id && shownHere.has(id));
  for (const item of items.values()) if (!item.isLive && isOnThisPage(item)) keep(DISMISSED, item.key, true);
  const dismissed = kept(DISMISSED);
  const wanted = [...items.values()].filter((item) => !isOnThisPage(item) && !dismissed.includes(item.key) && (item.from ?? 0) <= Date.now());
  // Live items lead. The rest keep their order, so that a newcomer moves no button from under a finger.
  wanted.sort((a, b) => Number(b.isLive ?? 0) - Number(a.isLive ?? 0));
  for (const { key, words, needsAnswer, from } of wanted.filter((item) => !told.has(item.key))) {
    told.add(key);
    announce(`${words}.`);
    if (needsAnswer || from) sound("arrival");
  }
  const more = wanted.length > MOST_SHOWN ? [element("li", "quiet", `And ${wanted.length - MOST_SHOWN} more after these.`)] : [];
  replaceIfChanged(byId("inbox-items"), [...wanted.slice(0, MOST_SHOWN).map(rowFor), ...more]);
  tray.hidden = !wanted.length;
  const putOff = kept(PUT_OFF);
  tray.classList.toggle("put-off", wanted.every(({ key }) => putOff.includes(key)));
  setText(byId("inbox-pill"), `${wanted.length} to answer`);
  if (!badge) return;
  setText(badge, String(wanted.length));
  Object.assign(badge, { hidden: tray.hidden, ariaLabel: `${plural(wanted.length, "message")} for you` });
  if (tray.hidden) unfold(false);
}

/** @param {Item} item */
function rowFor({ key, words, more, actions, needsAnswer, about }) {
  const dismiss = Object.assign(element("button", "link dismiss", "✕"), { ariaLabel: needsAnswer ? "Answer later" : "Dismiss", value: key });
  dismiss.onclick = () => {
    if (needsAnswer) {
      for (const item of items.values()) keep(PUT_OFF, item.key, true);
      unfold(false);
    } else {
      keep(DISMISSED, key, true);
      items.delete(about[0] ?? "");
    }
    render();
  };
  const text = element("p", "", element("b", "", words), ...(more ? [element("small", "", more)] : []));
  return element("li", "", text, dismiss, ...(actions.length ? [element("div", "actions", ...actions)] : []));
}

/** @param {boolean} isOpen */
function unfold(isOpen) {
  tray.classList.toggle("unfolded", isOpen);
  badge?.setAttribute("aria-expanded", String(isOpen));
}

badge?.addEventListener("click", () => unfold(!tray.classList.contains("unfolded")));
byId("inbox-pill").onclick = () => {
  store(PUT_OFF, null);
  render();
};
setInterval(() => [...items.values()].some(({ from }) => from) && render(), REMINDERS_EVERY_MS);
addEventListener("shown-here", render);
addEventListener("storage", ({ key }) => key === DISMISSED && render());
const start = () => listen({ message: take });
if (document.body.dataset.user) start();
else addEventListener("signed-in", start, { once: true });
