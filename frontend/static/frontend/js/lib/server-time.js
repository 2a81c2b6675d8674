// The date and time by the server's clock. A device's own clock may be wrong by hours.

// This is relative to `Date.now`, because `performance.now` stops while a device sleeps.
let serverLeadMs = 0;

/** Return the server's time in milliseconds since 1970, as `Date.now` would if the device's clock were right. */
export const serverNow = () => Date.now() + serverLeadMs;

/**
 * Correct `serverNow`. It is set first from the timestamp in the page's HTML, and then by each open socket.
 * @param {number} now
 */
export function setServerNow(now) {
  serverLeadMs = now - Date.now();
}

const stamp = Date.parse(document.documentElement.dataset.serverTime ?? "");
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (stamp) setServerNow(stamp + performance.now() - (navigation?.responseStart ?? 0));
