// Shows one player's review on the result and replay pages, and fills it in as the findings arrive.

import { actionHandler, keepTrying } from "../lib/api.js";
import { byId, setText, setVisibility } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { displayName } from "../lib/names.js";
import { openRace } from "../lib/new-race.js";
import { fetchAnalysis, showDeal } from "./analysis.js";
import { describeLostTime } from "./pace.js";
import { describeBadLuck, describeCostliestMove, describeExcusedDrop, describeNoMistake, describeRemainingChance, describeReviewedAttempt, describeTurningPoint, explainWinMeaning } from "./words.js";

/** @import { Board, Review, TurningPoint } from "../lib/types.js" */
/** @import { Playback } from "./playback.js" */
/** @typedef {Review | TurningPoint} Findings */

const PRELOADED_GAMES = 6; // a contest's other games are loaded when the viewer chooses them

export class ReviewPanel {
  /** @type {Findings[]} Indexed by player, with gaps for those not ready yet. */ findings = [];
  #choice = byId("reviewed", HTMLSelectElement);
  /** @type {Map<string, boolean>} The races whose analysis was requested, and whether that failed. */ #hasFailedByRace = new Map();

  /**
   * @param {Playback} playback
   * @param {string | undefined} myId
   * @param {{change: () => void, choose: (player: number) => void, show: (player: number, seq: number) => void}} on
   * @param {AbortSignal} [signal]  Stops the panel's requests, and its writing to the page.
   */
  constructor(playback, myId, on, signal) {
    this.playback = playback;
    this.myId = myId;
    this.on = on;
    this.signal = signal;
    for (const { user } of playback.games) {
      const isMine = user.id === myId;
      this.#choice.add(Object.assign(new Option(isMine ? gettext("Your game") : gettext("%(name)s’s game", { name: displayName(user) })), { translate: isMine }));
    }
    this.#choice.hidden = playback.games.length < 2;
    this.#choice.onchange = () => {
      on.choose(this.player);
      this.#show();
    };
  }

  get player() {
    return this.#choice.selectedIndex;
  }

  set player(index) {
    this.#choice.selectedIndex = index;
    this.#show();
  }

  load() {
    for (const { race } of this.playback.games.slice(0, PRELOADED_GAMES)) this.#load(race);
  }

  /** @param {string} raceId */
  async #load(raceId) {
    if (this.#hasFailedByRace.has(raceId)) return;
    this.#hasFailedByRace.set(raceId, false);
    const analysis = await fetchAnalysis(raceId, { onReviews: (reviews) => reviews.length && this.#receiveFindings(raceId, reviews), signal: this.signal });
    this.#hasFailedByRace.set(raceId, !analysis);
    if (analysis) showDeal(analysis);
    this.#receiveFindings(raceId, analysis?.players ?? []);
  }

  /**
   * @param {string} raceId
   * @param {Findings[]} bySeat
   */
  #receiveFindings(raceId, bySeat) {
    this.playback.games.forEach(({ race, seat }, player) => {
      if (race === raceId && bySeat[seat]) this.findings[player] = bySeat[seat];
    });
    this.on.change();
    this.#show();
  }

  async #show() {
    const { player, playback: { games } } = this;
    this.#load(games[player].race);
    const winner = games.find(({ place }) => place === 1 && games[player].place !== 1);
    const loading = [games[player], winner].map((game) => game && keepTrying(game.boards, { signal: this.signal }).catch(() => undefined));
    const [boards, winnersBoards] = await Promise.all(loading);
    if (player !== this.player || !boards || this.signal?.aborted) return;

    const [game, found] = [games[player], this.findings[player]];
    const isMine = game.user.id === this.myId;
    const waiting = this.#hasFailedByRace.get(game.race) ? gettext("This could not be worked out.") : gettext("Working it out…");
    const pace = winner && winnersBoards ? describeLostTime({ ...game, boards }, { ...winner, boards: winnersBoards }, isMine) : "";
    setText(byId("seen-title"), isMine ? gettext("From what you could see") : gettext("From what they could see"));
    setText(byId("pace"), pace);
    const scope = `${explainWinMeaning(game)} ${found ? describeReviewedAttempt(found, game.moves, isMine) : ""}`.trim();
    setText(byId("review-scope"), scope);
    setVisibility({ "review-scope": scope, excused: found?.excused.length, "gaps-note": found?.unreviewed.length });
    setVisibility({ "pace-part": pace, "mistake-actions": found?.mistakes.length, "chance-note": found, luck: found?.worst_luck });
    if (found) this.#showChoices(found, boards, isMine);
    else setText(byId("costliest"), waiting);

    const proved = found && "lost_at" in found ? describeTurningPoint(found, game, boards, isMine) : { words: waiting };
    setText(byId("hindsight"), proved.words);
    byId("show-turning-point").hidden = !proved.label;
    this.#bindShowButton("show-turning-point", proved.seq ?? 0, proved.label);
  }

  /**
   * @param {Review} review
   * @param {Board[]} boards
   * @param {boolean} isMine
   */
  #showChoices(review, boards, isMine) {
    const { race, user, moves, status } = this.playback.games[this.player];
    const { mistakes: [mistake], worst_luck: luck, chances } = review;
    const choices = mistake ? describeCostliestMove(boards[mistake.seq - 1], review, isMine) : describeNoMistake(review, isMine);
    setText(byId("costliest"), `${choices} ${describeRemainingChance(review, status, isMine)}`.trim());
    setText(byId("excused"), describeExcusedDrop(review, isMine));
    if (luck) setText(byId("luck"), describeBadLuck(boards[luck.seq], moves[luck.seq - 1][0], luck, isMine));
    // A player who restarts knows more cards than they did at the start, so the first chance is labelled differently.
    const [firstUnreviewed] = review.unreviewed;
    const hasGoneBack = firstUnreviewed?.[0] === 1;
    const first = { percent: percent(chances[0][1]) };
    setText(byId("first-chance"), hasGoneBack ? gettext("%(percent)s on starting again", first) : gettext("%(percent)s at the start", first));
    if (!mistake) return;
    const practice = { race, user: user.id, seq: mistake.seq - 1 };
    byId("try-again").onclick = actionHandler(() => openRace({ practice, countdown_s: 0 }));
    this.#bindShowButton("show-mistake", practice.seq);
  }

  /**
   * @param {string} id
   * @param {number} seq
   * @param {string} [label]
   */
  #bindShowButton(id, seq, label) {
    if (label) setText(byId(id), label);
    byId(id).onclick = () => this.on.show(this.player, seq);
  }
}
