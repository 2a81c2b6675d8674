// The date and time by the server's clock. A device's own clock may be wrong by hours.

// This is measured from the device's date, because its stopwatch stands still while it sleeps.
let serverLeadMs = 0;

/** Return the server's time, in milliseconds since 1970, as `Date.now` would on a right clock. */
export const serverNow = () => Date.now() + serverLeadMs;

/**
 * Correct `serverNow`. The page's own stamp does so first, and then each open socket.
 * @param {number} now
 */
export function setServerNow(now) {
  serverLeadMs = now - Date.now();
}

const stamp = Date.parse(document.documentElement.dataset.serverTime ?? "");
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (stamp) setServerNow(stamp + performance.now() - (navigation?.responseStart ?? 0));
