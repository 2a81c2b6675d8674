// Noticing that this browser's user has been banned, so that the page can say so.

import { listen } from "../live/events.js";

const GREETING_MS = 5000;

let greetingTimer = 0;

/** Any page of a banned user's is the ban and its reason, so this one need only load again. */
async function reloadIfBanned() {
  const answer = await fetch("/banned", { method: "HEAD" }).catch(() => null);
  if (answer?.status === 403) location.reload();
}

/** A ban closes the socket. If that was down at the time, it is not greeted when it reconnects. */
export function watchForBans() {
  listen({
    message(message) {
      if (message.type === "inbox") clearTimeout(greetingTimer);
      else if (message.type === "error" && message.code === "unauthenticated") reloadIfBanned();
    },
    online(online) {
      clearTimeout(greetingTimer);
      if (online) greetingTimer = setTimeout(reloadIfBanned, GREETING_MS);
    },
  });
}
