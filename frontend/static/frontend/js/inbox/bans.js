// Detects that this browser's user has been banned, so that the page can say so.

import { listen } from "../live/events.js";

const GREETING_MS = 5000;

let greetingTimer = 0;

/** Reload if the user is banned. The server answers any page of theirs with the ban and its reason. */
async function reloadIfBanned() {
  const answer = await fetch("/banned", { method: "HEAD" }).catch(() => null);
  if (answer?.status === 403) location.reload();
}

/**
 * Check for a ban when the server rejects the event socket's user, as a ban does. A socket that was disconnected during
 * the ban gets no greeting when it reconnects, so check then too.
 */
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
