// The lessons' playable boards. They use the race page's board and input, but a lesson's route answers the moves.

import { BoardView } from "./board/board.js";
import { pilesInMove } from "./board/piles.js";
import { listenToPointer } from "./board/pointer.js";
import { keepTrying, request } from "./lib/api.js";
import { setText, toast } from "./lib/dom.js";
import { gettext } from "./lib/i18n.js";
import { Hand } from "./play/hand.js";
import { Intents } from "./play/intents.js";
import { listenToKeys } from "./play/keyboard.js";
import { MoveQueue } from "./play/move-queue.js";

/** @param {HTMLElement} root */
function startLesson(root) {
  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
  const view = new BoardView(part(".board"), { playable: true, labelled: true });
  /** @type {string[]} */
  let played = [];
  let wanted = "";
  let lastRequest = Promise.resolve();

  /**
   * @param {string[]} moves
   * @param {number} seq  The move's number, which keeps rising even when the lesson steps back.
   */
  async function fetchBoard(moves, seq) {
    try {
      const send = () => request("GET", `/learn/boards/${root.dataset.lesson}?moves=${moves.join("+")}`);
      const answer = await keepTrying(send, { onDelay: () => setText(part(".words"), gettext("The server cannot be reached. Trying again…")) });
      [played, wanted] = [moves, answer.wanted];
      setText(part(".words"), answer.words);
      root.classList.toggle("done", answer.done);
      part(".step-back").hidden = !played.length;
      queue.receive({ ...answer.game, seq }, seq);
    } catch (error) {
      queue.refuse({ code: "illegal_move", detail: /** @type {Error} */ (error).message, seq });
    }
  }

  function render() {
    const board = queue.expected?.board;
    if (!board) return;
    view.show(board);
    view.mark("hinted", wanted && !queue.unconfirmed.length ? pilesInMove(board, wanted) : []);
  }

  const queue = new MoveQueue((/** @type {any} */ { seq, move }) => {
    lastRequest = lastRequest.then(() => {
      if (seq !== (queue.game?.seq ?? 0) + 1) return; // an earlier move was refused, so this one is dropped
      return fetchBoard(move === "undo" ? played.slice(0, -1) : [...played, move], seq);
    });
  }, {
    change() {
      intents.resolve();
      render();
    },
    refusal: ({ detail }) => toast(detail),
  });
  /** @type {Intents} */
  const intents = new Intents(queue, { change: render, notice: toast });
  const hand = new Hand(view, intents);
  listenToPointer(view, hand);
  // A page may hold several lessons, so the keys go to the one that has the focus.
  listenToKeys(hand, { u: () => part(".step-back").hidden || intents.play("undo") }, () => root.contains(document.activeElement), view.signal);
  part(".step-back").onclick = () => intents.play("undo");
  fetchBoard([], 0);
}

for (const root of document.querySelectorAll("[data-lesson]")) startLesson(/** @type {HTMLElement} */ (root));
