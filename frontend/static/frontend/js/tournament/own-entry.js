// Follows where the viewer stands in a tournament, and puts it into words. The tournament's page and its races' use this.

import { api, keepTrying } from "../lib/api.js";
import { ordinal, sentences } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { isolatedName } from "../lib/names.js";
import { listen, showHere } from "../live/events.js";

/** @import { OwnEntry } from "../lib/types.js" */

/** With this in its URL, a tournament's page goes on to the player's next race even if that is already open. */
export const ON_TO_THE_NEXT = "#next";
const FIRST_WAIT_MS = 600;

/**
 * Read the entry now, and again whenever the user's event socket hints that it has changed.
 * @param {string} id  The tournament's.
 * @param {(entry: OwnEntry) => void} onChange
 * @param {AbortSignal} [signal]
 * @returns {() => Promise<void>} A function that reads it again.
 */
export function followOwnEntry(id, onChange, signal) {
  let [isReading, isStale, wait, timer] = [false, false, FIRST_WAIT_MS / 2, 0];

  async function read() {
    isStale = Boolean(document.body.dataset.user) && !signal?.aborted;
    if (isReading) return;
    isReading = true;
    while (isStale) {
      isStale = false;
      /** @type {OwnEntry | null} */
      const entry = await keepTrying(() => api("GET", `/tournaments/${id}/entry`), { signal }).catch(() => null);
      if (entry) onChange(entry);
      // No event says that a match was decided without another race, so ask again, ever less often.
      clearTimeout(timer);
      if (entry?.state === "paired" && !entry.race) timer = setTimeout(read, (wait *= 2));
      else wait = FIRST_WAIT_MS / 2;
    }
    isReading = false;
  }

  showHere(id);
  listen({ message: (message) => (["inbox", "notices"].includes(message.type) || (message.type === "race" && message.race.tournament === id)) && read() }, signal);
  read();
  return read;
}

/**
 * Say how a started tournament stands for the viewer. Return an empty string if they are not in it.
 * @param {OwnEntry} entry
 * @param {string} myId
 */
export function describeEntry(entry, myId) {
  const { status, state, match, opponent, place, points, streak } = entry;
  if (state === "none" || status === "waiting") return "";
  if (status === "cancelled") return gettext("The tournament was called off.");
  if (state === "removed") return gettext("The host has removed you, but you can watch.");
  if (state === "left") return gettext("You have left, but you can watch.");
  if (status === "finished") return place ? gettext("It is over, and you came %(place)s.", { place: ordinal(place) }) : "";
  const next = state === "paired" && opponent && gettext("Your opponent is %(name)s.", { name: isolatedName(opponent) });
  if (!match) {
    return sentences(
      Boolean(place && points) && ngettext("You are %(place)s, with %(count)s point.", "You are %(place)s, with %(count)s points.", points, { place: ordinal(place ?? 1) }),
      streak >= 2 && gettext("You are on a streak, so a win scores 4."),
      next || (state === "paused" ? gettext("You are paused, and will not be paired.") : gettext("Waiting for an opponent…")),
    );
  }
  const own = match.players.indexOf(myId);
  const score = { won: match.wins[own], lost: match.wins[1 - own] };
  if (state === "paired") return sentences(next || "", score.won + score.lost > 0 && gettext("The match stands at %(won)s–%(lost)s.", score));
  if (state === "out") return match.outcome === "walkover" ? gettext("You did not play your match, so you are out.") : gettext("You have lost your match, and are out.");
  const how = { bye: gettext("You skip the first round."), walkover: gettext("You go through without playing."), played: gettext("You have won your match."), missed: "" };
  return sentences(how[match.outcome ?? "missed"], gettext("Stay here until your next opponent is known."));
}
