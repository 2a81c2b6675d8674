// The lessons' playable boards. They use the race page's board and input, but a lesson's route answers the moves.

import { BoardView } from "./board/board.js";
import { pilesInMove } from "./board/piles.js";
import { request } from "./lib/api.js";
import { setText } from "./lib/dom.js";
import { gettext } from "./lib/i18n.js";
import { listenToKeys } from "./play/keyboard.js";
import { RequestGame } from "./play/request-game.js";

/** @import { Game } from "./lib/types.js" */

/** @param {HTMLElement} root */
function startLesson(root) {
  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
  const view = new BoardView(part(".board"), { playable: true, labelled: true });
  let wanted = "";

  /** @type {RequestGame<{game: Game, wanted: string, words: string, done: boolean}>} */
  const game = new RequestGame(view, {
    ask: (moves) => request("GET", `/learn/boards/${root.dataset.lesson}?moves=${moves.join("+")}`),
    delay: () => setText(part(".words"), gettext("The server cannot be reached. Trying again…")),
    answer(answer) {
      wanted = answer.wanted;
      setText(part(".words"), answer.words);
      root.classList.toggle("done", answer.done);
      part(".step-back").hidden = !game.played.length;
    },
    change() {
      const board = game.queue.expected?.board;
      if (!board) return;
      view.show(board);
      view.mark("hinted", wanted && !game.queue.unconfirmed.length ? pilesInMove(board, wanted) : []);
    },
  });

  const stepBack = () => game.intents.play("undo");
  // A page may hold several lessons, so the keys go to the one that has the focus.
  listenToKeys(game.hand, { u: () => part(".step-back").hidden || stepBack() }, () => root.contains(document.activeElement), view.signal);
  part(".step-back").onclick = stepBack;
  game.start();
}

for (const root of document.querySelectorAll("[data-lesson]")) startLesson(/** @type {HTMLElement} */ (root));
