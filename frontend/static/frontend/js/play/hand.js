// Holds a card that the player has picked up without dragging. The next tap says where it goes.

import { pileName, topCard } from "../board/piles.js";
import { theCard } from "../lib/card-names.js";
import { announce } from "../lib/dom.js";
import { listOf } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";

/** @import { BoardView } from "../board/board.js" */
/** @import { Intents } from "./intents.js" */

export class Hand {
  /** @type {string | null} */ #from = null;

  /**
   * @param {BoardView} view
   * @param {Intents} intents
   */
  constructor(view, intents) {
    this.view = view;
    this.intents = intents;
  }

  /** @param {string} pile */
  pickUp(pile) {
    const { board } = this.view;
    const card = board && pile[0] !== "f" && topCard(board, pile);
    if (!card) return;
    const targets = this.targets(pile);
    this.#from = pile;
    this.view.mark("picked", [pile]);
    this.view.mark("target", targets);
    const places = listOf(targets.map((target) => pileName(board, target)), "disjunction");
    announce(`${gettext("Holding %(the_card)s.", { the_card: theCard(card) })} ${places ? gettext("It can go to %(places)s.", { places }) : ""}`);
  }

  putDown() {
    this.#from = null;
    this.view.mark("picked", []);
    this.view.mark("target", []);
  }

  /**
   * @param {string} pile
   * @param {boolean} whole
   */
  tap(pile, whole) {
    const from = this.#from;
    this.putDown();
    if (from === pile) return;
    if (from && "tf".includes(pile[0])) this.intents.drop(from, pile);
    else this.intents.tap(pile, whole);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  drop(from, to) {
    this.putDown();
    this.intents.drop(from, to);
  }

  /** @param {string} pile */
  targets(pile) {
    return this.intents.targets(pile);
  }
}
