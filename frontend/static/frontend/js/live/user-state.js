// What the event socket has said about the signed-in user: who they are, and which of their races have not ended.

/** @import { EventMessage, Race, User } from "../lib/types.js" */

/** @type {User | null} */ let user = null;
/** @type {Map<string, Race>} By id. */ const liveRaces = new Map();

/** Return the user whose cookie opened the event socket, or null before its first greeting. */
export const socketUser = () => user;

/** Return the user's quick match that is running, if they have one. */
export const unfinishedQuickMatch = () => [...liveRaces.values()].find(({ kind, status }) => kind === "quick" && status === "running");

/** @param {EventMessage} message */
export function updateUserState(message) {
  if (message.type === "inbox") {
    user = message.user;
    liveRaces.clear();
    message.races.forEach(noteRace);
  } else if (message.type === "race") {
    noteRace(message.race);
  }
}

/** @param {Race} race */
function noteRace(race) {
  const hasEnded = race.status === "finished" || race.status === "cancelled";
  if (!hasEnded && race.players.some((player) => player.user.id === user?.id)) liveRaces.set(race.id, race);
  else liveRaces.delete(race.id);
}
