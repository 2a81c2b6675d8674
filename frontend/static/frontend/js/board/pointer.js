// Turns taps and drags on a board into calls to handlers. The caller decides what they mean.

/** @import { BoardView } from "./board.js" */

/**
 * @typedef {object} PointerHandlers
 * @property {(pile: string, whole: boolean) => void} tap  `whole` is true for a tap on a covered tableau card.
 * @property {(pile: string) => string[]} targets  Returns the piles that are known to accept this pile's card.
 * @property {(pile: string) => void} pickUp  Called on a long press.
 * @property {() => void} putDown
 * @property {(from: string, to: string) => void} drop
 */

const DRAG_AFTER_PX = 7;
const HOLD_MS = 450;
const DOUBLE_CLICK_MS = 250;

/**
 * Listen for taps and drags until the view is closed.
 * @param {BoardView} view
 * @param {PointerHandlers} handlers
 */
export function listenToPointer(view, handlers) {
  /** @type {{id: number, pile: string, whole: boolean, x: number, y: number, held: HTMLElement[]} | null} */
  let press = null;
  let lastClick = { pile: "", at: 0 };
  let [holdTimer, heldLong] = [0, false];
  const { root, signal } = view;
  /** @type {<Type extends keyof HTMLElementEventMap>(type: Type, listener: (event: HTMLElementEventMap[Type]) => void) => void} */
  const listen = (type, listener) => root.addEventListener(type, listener, { signal });
  signal.addEventListener("abort", () => clearTimeout(holdTimer));

  listen("pointerdown", (event) => {
    const pile = pileAt(event);
    if (press?.held.length || !pile || event.button !== 0) return;
    const covered = /** @type {Element} */ (event.target).matches(".card:not(:last-of-type)");
    const whole = pile[0] === "t" && covered;
    press = { id: event.pointerId, pile, whole, x: event.clientX, y: event.clientY, held: [] };
    root.setPointerCapture(event.pointerId);
    heldLong = false;
    clearTimeout(holdTimer);
    if (pile === "stock" || pile[0] === "f") return;
    holdTimer = setTimeout(() => {
      heldLong = true;
      handlers.pickUp(pile);
    }, HOLD_MS);
  });
  listen("contextmenu", (event) => press && event.preventDefault());

  /** @param {PointerEvent} event */
  function followPointer(event) {
    if (press?.id !== event.pointerId) return;
    const [x, y] = [event.clientX - press.x, event.clientY - press.y];
    // Start the drag. Start it again if the card was face down and its element has been replaced, now that the server
    // has revealed it.
    if (!press.held[0]?.isConnected && Math.hypot(x, y) > DRAG_AFTER_PX) {
      clearTimeout(holdTimer);
      handlers.putDown();
      press.held = pickUp(view, press.pile, press.whole);
      if (press.held.length) view.mark("target", handlers.targets(press.pile));
    }
    for (const card of press.held) card.style.transform = `translate(${x}px, ${y}px)`;
  }
  listen("pointermove", followPointer);

  /** @param {PointerEvent} event */
  function endPress(event) {
    if (press?.id !== event.pointerId) return;
    if (press.held.length) followPointer(event);
    const { pile, whole, held, x, y } = press;
    press = null;
    clearTimeout(holdTimer);
    const lifted = event.type === "pointerup";
    if (!held.length) {
      if (lifted && !heldLong && !isHabitualDoubleClick(event, pile)) handlers.tap(pile, whole);
      return;
    }
    const target = lifted ? pileUnder(view, held[0], event, pile, handlers.targets(pile)) : undefined;
    // Count a very short drag as a tap, because a hurried thumb slides a little.
    const slid = lifted && Math.hypot(event.clientX - x, event.clientY - y) < 2 * DRAG_AFTER_PX;
    view.mark("target", []);
    view.release(held, () => {
      if (slid) handlers.tap(pile, whole);
      else if (target) handlers.drop(pile, target);
    });
  }
  listen("pointerup", endPress);
  listen("pointercancel", endPress);

  // The keyboard and screen readers send a click with no pointer events.
  listen("click", (event) => {
    const pile = pileAt(event);
    if (pile && event.detail === 0) handlers.tap(pile, false);
  });

  let clicksInARow = 0;
  listen("mousedown", (event) => (clicksInARow = event.detail));

  /**
   * Tell whether to ignore the second click of a double click. Other solitaire games play a card on a double click, but
   * here the second click would play the next card too.
   * Also ignore it if the first click was on a button that the board has since replaced.
   * @param {PointerEvent} event
   * @param {string} pile
   */
  function isHabitualDoubleClick(event, pile) {
    const repeated = pile === lastClick.pile && event.timeStamp - lastClick.at < DOUBLE_CLICK_MS;
    const beganElsewhere = !lastClick.pile;
    lastClick = { pile, at: event.timeStamp };
    return event.pointerType === "mouse" && clicksInARow === 2 && (beganElsewhere || (repeated && pile !== "stock"));
  }
}

/** @param {Event} event */
function pileAt(event) {
  return /** @type {Element} */ (event.target).closest("[data-pile]")?.getAttribute("data-pile");
}

/**
 * @param {BoardView} view
 * @param {string} pile
 * @param {boolean} whole
 */
function pickUp(view, pile, whole) {
  if (pile === "stock" || pile[0] === "f") return [];
  const cards = /** @type {HTMLElement[]} */ ([...(view.piles.get(pile)?.querySelectorAll(".card") ?? [])]);
  const held = whole ? cards : cards.slice(-1);
  for (const card of held) card.classList.add("held");
  return held;
}

/**
 * Return the pile that a card was dropped on. A near miss counts if that pile accepts the card.
 * @param {BoardView} view
 * @param {HTMLElement} card
 * @param {PointerEvent} event
 * @param {string} source
 * @param {string[]} legalTargets
 */
function pileUnder(view, card, event, source, legalTargets) {
  const held = card.getBoundingClientRect();
  const touched = [...view.piles].flatMap(([name, pile]) => {
    if (!"tf".includes(name[0]) && name !== source) return [];
    const { left, right, top, bottom } = pile.getBoundingClientRect();
    const floor = name[0] === "t" ? Infinity : bottom; // the whole column counts
    const across = Math.min(right, held.right) - Math.max(left, held.left);
    const down = Math.min(floor, held.bottom) - Math.max(top, held.top);
    const share = (Math.max(across, 0) * Math.max(down, 0)) / (held.width * held.height);
    const { clientX: x, clientY: y } = event;
    const pointed = left <= x && x <= right && top <= y && y <= floor;
    const fit = share + Number(pointed) + (legalTargets.includes(name) && (pointed || share > 0.2) ? 2 : 0);
    return fit > 0.1 ? [{ name, fit }] : [];
  });
  const best = touched.sort((a, b) => b.fit - a.fit)[0]?.name;
  return best === source ? undefined : best;
}
