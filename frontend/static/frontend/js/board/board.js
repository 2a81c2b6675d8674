// Draws a Board, and animates the cards from one state to the next. It knows none of the game's rules.

import { element, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { preferences, rankSign } from "../lib/preferences.js";
import { cardElement, redealPicture } from "./cards.js";
import { CARD_HEIGHT, layOut, LONG_PILE } from "./layout.js";
import { canRedeal, describePile, pilesOf, stockCaption } from "./piles.js";

/** @import { Board } from "../lib/types.js" */

const GLIDE_MS = 150;
const PILE_IN_A_LESSON = 8;

/** @type {Record<string, string>} */
const LABELS = { reserve: gettext("Fans"), foundations: gettext("Foundations"), tableau: gettext("Piles"), waste: gettext("Waste"), stock: gettext("Stock") };

export class BoardView {
  /** @type {Board | null} */ board = null;
  /** @type {Map<string, HTMLElement>} */ piles = new Map();
  /** @type {Map<string, HTMLElement>} */ #cards = new Map();
  /** @type {Map<string, HTMLElement>} */ #trays = new Map();
  /** @type {ReturnType<typeof layOut>} */ #layout = { cardWidth: 0, spots: {}, trays: {} };
  #maxPileLength = 0; // the longest pile that the current layout has room for
  #resizeObserver = new ResizeObserver(() => this.fit());
  #lifetime = new AbortController();
  signal = this.#lifetime.signal; // for listeners that should be removed when the view closes

  /**
   * @param {HTMLElement} root
   * @param {{playable?: boolean, labelled?: boolean, hasReserve?: boolean}} options
   */
  constructor(root, { playable = false, labelled = false, hasReserve = true } = {}) {
    this.root = root;
    this.playable = playable;
    this.labelled = labelled;
    this.hasReserve = hasReserve;
    root.classList.toggle("playable", playable);
    root.classList.toggle("no-reserve", !hasReserve);
    this.#resizeObserver.observe(root);
    addEventListener("preferences", () => this.fit(), { signal: this.signal });
  }

  close() {
    this.#resizeObserver.disconnect();
    this.#lifetime.abort();
  }

  fit() {
    this.#maxPileLength = 0;
    if (this.board) this.show(this.board, { glide: false });
  }

  /**
   * Lay the board out again, with smaller cards, if a pile has outgrown its room. Only `fit` makes the cards larger
   * again.
   * @param {Board} board
   */
  #updateLayout(board) {
    const longestPile = Math.max(this.labelled ? PILE_IN_A_LESSON : LONG_PILE, ...board.tableau.map((pile) => pile.length));
    if (longestPile <= this.#maxPileLength) return;
    this.#maxPileLength = longestPile;
    const hasFans = board.reserve.length > 1;
    const hasMouse = matchMedia("(pointer: fine)").matches;
    const needs = { hasFans, hasReserve: this.hasReserve, hasMouse, longestPile, isLabelled: this.labelled, isMirrored: Boolean(preferences["left-handed"]) };
    this.#layout = layOut(this.root.clientWidth, this.root.clientHeight, needs);
    this.root.style.setProperty("--w", `${this.#layout.cardWidth}px`);
    for (const [name, { x, y, width, height }] of Object.entries(this.#layout.trays)) {
      const tray = this.#trays.get(name) ?? this.#addTray(name, name === "reserve" && !hasFans ? gettext("Reserve") : LABELS[name]);
      Object.assign(tray.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    }
  }

  /**
   * @param {string} name
   * @param {string} label
   */
  #addTray(name, label) {
    const tray = element("div", `tray tray-${name}`, ...(this.labelled ? [element("span", "", label)] : []));
    this.#trays.set(name, this.root.appendChild(tray));
    return tray;
  }

  /** @param {Board} board */
  show(board, { glide = true } = {}) {
    const drawn = this.board && board.stock_count < this.board.stock_count;
    const before = glide && this.board && !preferences.still ? this.#measure() : null;
    const stock = this.piles.get("stock")?.getBoundingClientRect();
    this.board = board;
    this.#updateLayout(board);

    const previous = this.#cards;
    this.#cards = new Map();
    for (const [name, cards] of Object.entries(pilesOf(board))) {
      const elements = cards.map((card, index) => {
        const key = card ?? `${name}/${index}`;
        const kept = previous.get(key) ?? cardElement(card);
        this.#cards.set(key, kept);
        if (drawn && name === "w" && stock && !previous.has(key)) before?.set(kept, stock);
        return kept;
      });
      this.#drawPile(name, board, elements);
    }
    for (const [key, card] of previous) if (!this.#cards.has(key)) card.remove();
    if (before) this.#glideFrom(before);
  }

  /**
   * Add a class to the named piles, and remove it from all others.
   * @param {string} className
   * @param {string[]} names
   */
  mark(className, names) {
    for (const [name, pile] of this.piles) pile.classList.toggle(className, names.includes(name));
  }

  /**
   * Release dragged cards, and animate them to wherever they are after `change` has run.
   * @param {HTMLElement[]} held
   * @param {() => void} change
   */
  release(held, change) {
    const before = new Map(held.map((card) => [card, card.getBoundingClientRect()]));
    for (const card of held) {
      card.classList.remove("held");
      card.style.transform = "";
    }
    change();
    if (!preferences.still) this.#glideFrom(before);
  }

  /**
   * @param {string} name
   * @param {Board} board
   * @param {HTMLElement[]} cards
   */
  #drawPile(name, board, cards) {
    const pile = this.piles.get(name) ?? this.#addPile(name);
    const [slot, count] = /** @type {HTMLElement[]} */ ([...pile.querySelectorAll("i")]);
    const { cardWidth, spots, trays } = this.#layout;
    const { x, across, down } = spots[name];
    const height = cardWidth * CARD_HEIGHT;
    const covered = Math.max(cards.length - 1, 0);
    const y = spots[name].y - (name === "w" ? Math.round(covered * down) : 0);
    const room = trays.tableau.y + trays.tableau.height - y - height - 4;
    const step = name[0] === "t" ? Math.min(down, room / (covered || 1)) : down;
    // Scale a covered card's rank and suit to fit its visible strip. In card widths, they extend 0.38 down, and shrink
    // towards a point 0.08 above the card.
    pile.style.setProperty("--index", String(step ? Math.min((step / cardWidth + 0.07) / 0.46, 1) : 0.88));
    pile.classList.toggle("sideways", across > 0 && !down);

    const [left, top] = [covered * across, covered * step];
    cards.forEach((card, index) => {
      card.style.left = `${Math.round(index * across)}px`;
      card.style.top = `${Math.round(index * step)}px`;
      card.classList.toggle("buried", !across && !down && index < cards.length - 2);
      // Moving a node would cancel its animation, so move only the cards that are out of place.
      const after = cards[index - 1] ?? count;
      if (after.nextSibling !== card) after.after(card);
    });
    Object.assign(pile.style, { left: `${x}px`, top: `${y}px`, width: `${left + cardWidth}px`, height: `${top + height}px` });
    pile.ariaLabel = describePile(board, name);

    if (name[0] === "f") {
      const base = cards.length || !board.base ? "" : rankSign(board.base);
      slot.translate = false;
      if (slot.textContent !== base) slot.replaceChildren(element("b", "base", base));
    } else if (name === "stock") {
      slot.replaceChildren(canRedeal(board) ? redealPicture() : "");
      setText(count, stockCaption(board));
    } else if (name[0] === "r" && board.reserve.length === 1) {
      setText(count, cards.length ? String(cards.length) : "");
      count.style.left = `${left + cardWidth / 2}px`;
    }
  }

  /** @param {string} name */
  #addPile(name) {
    const parts = [element("i", "slot"), element("i", "count")];
    const pile = element(this.playable ? "button" : "div", "pile", ...parts);
    if (!this.playable) pile.role = "img";
    pile.dataset.pile = name;
    this.piles.set(name, this.root.appendChild(pile));
    return pile;
  }

  #measure() {
    return new Map([...this.#cards.values()].map((card) => [card, card.getBoundingClientRect()]));
  }

  /** @param {Map<HTMLElement, DOMRect>} before */
  #glideFrom(before) {
    const free = [...before].filter(([card]) => card.isConnected && !card.classList.contains("held"));
    for (const [card] of free) for (const glide of card.getAnimations()) glide.cancel();
    const shifts = free.map(([card, from]) => {
      const to = card.getBoundingClientRect();
      return { card, x: from.left - to.left, y: from.top - to.top };
    });
    for (const { card, x, y } of shifts) {
      if (Math.abs(x) + Math.abs(y) < 1) continue;
      // A moving card is drawn above the others, but lets taps through to them.
      const inFlight = Math.abs(x) > 1 ? { zIndex: 40, pointerEvents: "none" } : {};
      card.animate(
        [{ translate: `${x}px ${y}px`, ...inFlight }, { translate: "0 0", ...inFlight }],
        { duration: GLIDE_MS, easing: "ease-out" },
      );
    }
  }
}
