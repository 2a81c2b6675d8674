// Small helpers over the browser's timers.

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Call `act` every `ms` until the signal is aborted.
 * @param {AbortSignal} signal
 * @param {number} ms
 * @param {() => void} act
 */
export function repeatUntil(signal, ms, act) {
  const timer = setInterval(act, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * Call `act` once after `ms`, unless the signal is aborted first.
 * @param {AbortSignal} signal
 * @param {number} ms
 * @param {() => void} act
 */
export function runAfter(signal, ms, act) {
  const timer = setTimeout(act, ms);
  signal.addEventListener("abort", () => clearTimeout(timer));
}
