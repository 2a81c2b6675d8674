// Plays back a replay file that the server has found legal. It need not be of a race on this site.

import { request } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { initialPlayers, PlaybackControls } from "./controls.js";
import { openScreens } from "./screen.js";
import { Timeline } from "./timeline.js";

/** @import { Result } from "../lib/types.js" */
/** @import { Playback } from "../review/playback.js" */

/** @type {PlaybackControls | undefined} */ let controls;

export function closeFile() {
  controls?.pauseAnd();
  byId("theatre").hidden = true;
  byId("screens").replaceChildren();
}

/**
 * @param {File} file
 * @param {(Result & {moves: [string, number][]})[]} players  The file's own, whose users may be anything.
 */
export function playFile(file, players) {
  const games = players.map(({ user, place, status, moves }, seat) => {
    const name = typeof user.name === "string" && user.name ? user.name.slice(0, 40) : gettext("Player %(number)s", { number: seat + 1 });
    const boards = async () => (await request("POST", `/api/v1/replays/boards/${seat}`, file)).boards;
    return { race: "", seat, user: { id: "", name, guest: false, bot: false }, place: place ?? 0, status, moves, boards };
  });
  /** @type {Playback} */
  const playback = { end: Math.max(...games.map(({ moves }) => moves.at(-1)?.[1] ?? 0)), games };
  byId("theatre").hidden = false;
  const timeline = new Timeline(playback);
  const screens = openScreens(playback, initialPlayers(playback).slice(0, 1), render);
  controls = new PlaybackControls(timeline, screens, render);

  function render() {
    for (const screen of screens) screen.show(timeline.seqOf(screen.player));
    controls?.show();
  }
  render();
  byId("outcome").scrollIntoView();
}
