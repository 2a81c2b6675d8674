// The replay's clock. It runs over all players' moves in the order that they were made.

/** @import { Playback } from "../review/playback.js" */

export class Timeline {
  ms = 0;
  #played = 0; // the number of moves played, which `ms` alone does not give, as several may share a millisecond

  /** @param {Playback} playback */
  constructor(playback) {
    this.end = playback.end;
    this.events = playback.games
      .flatMap(({ moves }, player) => moves.map(([, ms], index) => ({ player, seq: index + 1, ms })))
      .sort((a, b) => a.ms - b.ms);
  }

  /** The exact moment, as plain data that can be stored and set again. */
  get moment() {
    return { ms: this.ms, played: this.#played };
  }

  set moment({ ms, played }) {
    [this.ms, this.#played] = [ms, played];
  }

  /**
   * Return the number of moves that the player has made at the current moment.
   * @param {number} player
   */
  seqOf(player) {
    for (let index = this.#played - 1; index >= 0; index--) {
      if (this.events[index].player === player) return this.events[index].seq;
    }
    return 0;
  }

  /** @param {number} ms */
  seek(ms) {
    this.ms = Math.min(Math.max(ms, 0), this.end);
    const next = this.events.findIndex((event) => event.ms > this.ms);
    this.#played = ms <= 0 ? 0 : next < 0 ? this.events.length : next;
  }

  /**
   * @param {number} player
   * @param {number} seq
   */
  seekMove(player, seq) {
    this.#stopAfter(this.events.findIndex((event) => event.player === player && event.seq === seq));
  }

  /**
   * Go to just after the next move of one of these players.
   * @param {number[]} players
   */
  stepForward(players) {
    const next = this.events.findIndex((event, at) => at >= this.#played && players.includes(event.player));
    if (next < 0) this.seek(Infinity);
    else this.#stopAfter(next);
  }

  /** @param {number[]} players */
  stepBack(players) {
    const lastBefore = (/** @type {number} */ limit) =>
      this.events.map((event, at) => at < limit && players.includes(event.player)).lastIndexOf(true);
    this.#stopAfter(lastBefore(lastBefore(this.#played)));
  }

  /** @param {number} index */
  #stopAfter(index) {
    this.#played = index + 1;
    this.ms = this.events[index]?.ms ?? 0;
  }
}
