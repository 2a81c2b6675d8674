// Keeping the screen on. Browsers allow it only over HTTPS, or on the server's own machine.

/** @param {AbortSignal} signal */
export function stayAwakeUntil(signal) {
  // oxlint-disable-next-line compat/compat -- without it, the screen dims as usual
  const { wakeLock } = navigator;
  if (!wakeLock) return;
  const ask = async () => {
    // A browser refuses while the page is hidden, or its battery is low.
    const lock = await wakeLock.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", () => document.hidden || ask(), { signal });
  ask();
}
