// Saves the viewer's position in the replay to the page's history entry, so that Back or a reload returns to it.

/** @typedef {{players: number[], moment: {ms: number, played: number}}} Position */

const SAVE_EVERY_MS = 500; // Safari refuses more than 100 changes to the history in 30 s

/** @returns {Position | undefined} */
export const savedPosition = () => history.state?.place;

/**
 * @param {() => Position} currentPosition
 * @returns {() => void} A function to call whenever the position may have changed.
 */
export function trackPosition(currentPosition) {
  let timer = 0;
  function save() {
    clearTimeout(timer);
    timer = 0;
    history.replaceState({ place: currentPosition() }, "");
  }
  // Save at once on a click that may leave the page before the timer fires.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a, button:not([data-repeats])")) save();
  }, true);
  return () => void (timer ||= setTimeout(save, SAVE_EVERY_MS));
}
