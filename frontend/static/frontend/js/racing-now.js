// Keeps the home page's lists of races and its count of players up to date.

import { variantName } from "./lib/card-names.js";
import { byId, element, link, nameElement, replaceIfChanged, setText, verbatim } from "./lib/dom.js";
import { localTime } from "./lib/format.js";
import { gettext, locale, ngettext, pgettext, withNodes } from "./lib/i18n.js";
import { listen } from "./live/events.js";

/** @import { Contest, EventMessage, Race, User } from "./lib/types.js" */

const [MAX_RACES, MAX_NAMES] = [8, 3];
const RENDER_DELAY_MS = 250; // a topic's initial state arrives as many messages, which are drawn together

/** @type {Map<string, Race>} */ const races = new Map();
const list = /** @type {HTMLElement} */ (byId("racing-now").querySelector("ul"));
let renderTimer = 0;

/** @param {EventMessage} message */
function receive(message) {
  if (message.type === "online") return showOnline(message);
  if (message.type === "contest") return showContestFinished(message.contest);
  if (message.type === "watching") races.clear();
  else if (message.type !== "race") return;
  else if (!message.race.public || message.race.status === "finished" || message.race.status === "cancelled") races.delete(message.race.id);
  else races.set(message.race.id, message.race);
  renderTimer ||= setTimeout(showRaces, RENDER_DELAY_MS);
}

function showRaces() {
  renderTimer = 0;
  const isLater = (/** @type {Race} */ race) => Number(race.status === "waiting" && race.scheduled_at !== null);
  const shown = [...races.values()].sort((a, b) => isLater(a) - isLater(b) || b.created_at.localeCompare(a.created_at)).slice(0, MAX_RACES);
  replaceIfChanged(list, shown.length ? shown.map(rowFor) : [element("li", "empty", list.dataset.nothing ?? "")]);
}

/** @param {Race} race */
function rowFor({ id, status, deal, players, seats, rated, held_for, scheduled_at, caveats }) {
  const names = players.slice(0, MAX_NAMES).flatMap(({ user }, index) => [index ? ", " : "", nameElement(user)]);
  const more = players.length > MAX_NAMES ? ` ${ngettext("and %(count)s more", "and %(count)s more", players.length - MAX_NAMES)}` : players.length ? "" : gettext("No players yet");
  const waits = status === "waiting";
  const stage = waits ? [ngettext("%(taken)s of %(count)s seat", "%(taken)s of %(count)s seats", seats, { taken: players.length }), scheduled_at && localTime(scheduled_at)] : [gettext("under way")];
  const facts = [variantName(deal.variant), rated && gettext("rated"), ...stage, ...caveats.map(({ label }) => label)].filter(Boolean);
  const isMine = players.some(({ user }) => user.id === document.body.dataset.user);
  const verb = isMine ? pgettext("verb", "Open") : waits && !held_for.length && players.length < seats ? gettext("Join") : gettext("Watch");
  return element("li", "", link(`/races/${id}`, "", element("span", "names", ...names, more, element("small", "", facts.join(" · "))), element("span", "go", verb)));
}

/** @param {Contest} contest */
function showContestFinished({ id, status }) {
  const row = status === "finished" && document.querySelector(`.race-list [href="/contests/${id}"]`);
  if (!row) return;
  row.querySelector("small")?.replaceChildren(gettext("Finished"));
  row.querySelector(".go")?.replaceChildren(gettext("Result"));
}

/** @param {{people: number, bots: User[]}} online */
function showOnline({ people, bots }) {
  setText(byId("online"), ngettext("%(people)s online", "%(people)s online", people, { people: people.toLocaleString(locale) }));
  byId("online").hidden = !people;
  const links = bots.flatMap((bot, index) => [index ? ", " : "", link(`/players/${bot.id}/challenge`, "", verbatim(bot.name))]);
  byId("online-bots").replaceChildren(...withNodes(gettext("Bots to challenge: %(bots)s"), { bots: links }));
  byId("online-bots").hidden = !bots.length;
}

listen({ topic: "public", message: receive });
