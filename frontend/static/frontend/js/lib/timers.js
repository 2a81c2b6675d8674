// Timers that end with whatever started them.

/**
 * @param {AbortSignal} signal
 * @param {number} ms
 * @param {() => void} act
 */
export function repeatUntil(signal, ms, act) {
  const timer = setInterval(act, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}
