// Charts each player's win chance or cards on the foundations over time, and marks the key moments.

import { moveName, scoreOf } from "../board/piles.js";
import { keepTrying } from "../lib/api.js";
import { rankName } from "../lib/card-names.js";
import { element, nameElement, svg } from "../lib/dom.js";
import { clockTime, exactPercent } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { displayName } from "../lib/names.js";
import { rankSign } from "../lib/preferences.js";

/** @import { Findings } from "./panel.js" */
/** @import { Playback } from "./playback.js" */
/** @typedef {{player: number, seq: number, kind: string, label: string, glyph?: string}} Mark */
/** @typedef {"chance" | "score"} Measure */

const PADDING = { left: 42, right: 12, top: 10, bottom: 18 };
const COLOURS = 6;
const SCALES = { chance: { ticks: [0, 50, 100], format: exactPercent }, score: { ticks: [0, 26, 52], format: String } };

export class Chart {
  /** @type {Record<Measure, number[][][]>} For each player, a list of [seq, the value from that move on]. */
  #lines = { chance: [], score: [] };
  /** @type {Measure} */ #measure = "chance";
  /** @type {Findings[]} */ #findings = [];
  /** @type {Mark[]} */ #baseMarks = [];
  /** @type {number[]} */ #featured = [];
  /** @type {number[]} */ #marked = [];
  /** @type {number | null} */ #ms = null;
  #myIndex = -1; // the index of the viewer's game, or -1 if they did not play
  #cursor = svg("line", { class: "cursor" });
  #resizeObserver = new ResizeObserver(() => this.#draw());

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} legend
   * @param {Playback} playback
   * @param {string | undefined} myId
   * @param {{time?: (ms: number) => void, move: (player: number, seq: number) => void}} seek
   */
  constructor(root, legend, playback, myId, seek) {
    this.root = root;
    this.legend = legend;
    this.playback = playback;
    this.seek = seek;
    this.#myIndex = playback.games.findIndex(({ user }) => user.id === myId);
    root.onpointerdown = root.onpointermove = (event) => {
      if (!seek.time || !event.buttons || /** @type {Element} */ (event.target).closest(".mark")) return;
      root.setPointerCapture(event.pointerId);
      const across = event.clientX - root.getBoundingClientRect().left - PADDING.left;
      seek.time((across / (root.clientWidth - PADDING.left - PADDING.right)) * playback.end);
    };
    this.#resizeObserver.observe(root);
  }

  close() {
    this.#resizeObserver.disconnect();
  }

  /** @param {Measure} measure */
  setMeasure(measure) {
    this.#measure = measure;
    this.#draw();
  }

  /** @param {Findings[]} findings  Indexed by player. */
  setFindings(findings) {
    this.#findings = findings;
    this.#lines.chance = findings.map(({ chances }) => chances);
    this.#draw();
  }

  /**
   * @param {number | null} ms  Null for no cursor.
   * @param {number[]} featured
   * @param {number[]} marked  The featured players whose findings are marked.
   */
  show(ms, featured, marked = featured) {
    [this.#ms, this.#marked] = [ms, marked];
    if (String(featured) !== String(this.#featured)) {
      this.#featured = featured;
      this.legend.replaceChildren(...featured.map((player) => {
        const { user } = this.playback.games[player];
        return element("li", this.#colourOf(player), player === this.#myIndex ? gettext("You") : nameElement(user));
      }));
      this.#draw();
    }
    this.#cursor.setAttribute("transform", `translate(${this.#x(ms ?? 0)})`);
  }

  /** Load each player's scores, one player at a time, because there may be 64. */
  async loadScores() {
    for (const [player, game] of this.playback.games.entries()) {
      const boards = await keepTrying(game.boards).catch(() => []);
      this.#lines.score[player] = boards.map((board, seq) => [seq, scoreOf(board)]);
      boards.forEach(({ base }, seq) => {
        if (!base || !seq || boards[seq - 1].base) return;
        const glyph = rankSign(base);
        this.#baseMarks.push({ player, seq, kind: "base", glyph, label: gettext("chose the base %(rank)s", { rank: rankName(base) }) });
      });
      this.#draw();
    }
  }

  /**
   * Return the CSS class that colours a player. As at the board, the viewer is gold and their first rival is blue.
   * @param {number} player
   */
  #colourOf(player) {
    const { games } = this.playback;
    const drawn = games.length <= COLOURS ? [...games.keys()] : this.#featured;
    const order = this.#myIndex < 0 ? drawn : [this.#myIndex, ...drawn.filter((other) => other !== this.#myIndex)];
    return `player-${order.indexOf(player)}`;
  }

  /**
   * Return the SVG path of a player's line, with a gap for each run of moves that the review does not cover.
   * @param {number} player
   */
  #pathOf(player) {
    const [{ moves, status }, points] = [this.playback.games[player], this.#lines[this.#measure][player]];
    const found = this.#measure === "chance" ? this.#findings[player] : undefined;
    const across = (/** @type {number} */ seq) => this.#xOfMove(player, seq);
    const heightAt = (/** @type {number} */ seq) => this.#y(points.filter(([from]) => from <= seq).at(-1)?.[1] ?? 0);
    const steps = points.slice(1).map(([seq, value]) => ({ seq, draw: `H${across(seq)}V${this.#y(value)}` }));
    const gaps = (found?.unreviewed ?? []).map(([first, last]) => ({ seq: first, draw: `H${across(first)}M${across(last)} ${heightAt(last)}` }));
    const drawn = [...steps, ...gaps].sort((a, b) => a.seq - b.seq).map(({ draw }) => draw);
    const end = status === "timed_out" ? this.#x(this.playback.end) : across(moves.length);
    // Start the line after a restart, because the first chance assumes knowledge that the player did not have before
    // it.
    const [first, last] = found?.unreviewed[0] ?? [0, 0];
    const start = first === 1 ? across(last) : this.#x(0);
    return `M${start} ${heightAt(0)}${drawn.slice(Number(first === 1)).join("")}${found?.went_back_at ? "" : `H${end}`}`;
  }

  /** @param {number} ms */
  #x(ms) {
    return PADDING.left + (ms / (this.playback.end || 1)) * (this.root.clientWidth - PADDING.left - PADDING.right);
  }

  /**
   * @param {number} player
   * @param {number} seq
   */
  #xOfMove(player, seq) {
    return this.#x(this.playback.games[player].moves[seq - 1]?.[1] ?? 0);
  }

  /** @param {number} value */
  #y(value) {
    const { clientHeight: height } = this.root;
    return height - PADDING.bottom - (value / SCALES[this.#measure].ticks[2]) * (height - PADDING.top - PADDING.bottom);
  }

  #draw() {
    const [{ end, games }, { ticks, format }, series] = [this.playback, SCALES[this.#measure], this.#lines[this.#measure]];
    if (!this.root.clientWidth) return;
    const grid = ticks.flatMap((value) => [
      svg("line", { class: "grid", x1: this.#x(0), x2: this.#x(end), y1: this.#y(value), y2: this.#y(value) }),
      svg("text", { x: PADDING.left - 4, y: this.#y(value) + 4, "text-anchor": "end" }, format(value)),
    ]);
    const times = ["start", "middle", "end"].map((anchor, half) =>
      svg("text", { x: this.#x((end * half) / 2), y: this.root.clientHeight - 2, "text-anchor": anchor }, clockTime((end * half) / 2)));
    const order = [...series.keys()].filter((player) => series[player]?.length && (games.length <= COLOURS || this.#featured.includes(player)));
    const lines = order.sort((a, b) => Number(a === this.#featured[0]) - Number(b === this.#featured[0])).map((player) => {
      const weight = this.#featured.includes(player) ? "featured" : "";
      return svg("path", { d: this.#pathOf(player), class: `line ${this.#colourOf(player)} ${weight}` });
    });
    const waiting = series.length ? [] : [svg("text", { x: this.#x(end / 2), y: this.#y(ticks[2] * 0.68), "text-anchor": "middle" }, gettext("Working it out…"))];
    const wanted = this.#measure === "score" ? [...this.#undoMarks(), ...this.#divergenceMarks(), ...this.#baseMarks] : [];
    const marks = [...wanted, ...this.#findingMarks()].filter(({ player }) => order.includes(player)).map((mark) => this.#marker(mark));
    this.#cursor.setAttribute("y1", String(PADDING.top));
    this.#cursor.setAttribute("y2", String(this.#y(0)));
    const cursor = this.#ms === null ? [] : [this.#cursor];
    this.root.replaceChildren(svg("svg", { width: "100%", height: "100%" }, ...this.#lossRanges(), ...grid, ...times, ...waiting, ...lines, ...cursor, ...marks));
    this.show(this.#ms, this.#featured, this.#marked);
  }

  /** Return a shaded band over the moves among which the win was lost, if the solver could not name a single move. */
  #lossRanges() {
    return this.#marked.flatMap((player) => {
      const found = this.#findings[player];
      if (!found || !("lost_at" in found) || !found.lost_at || found.losing_move || found.winnable_until === null) return [];
      const [x, right] = [found.winnable_until, found.lost_at].map((seq) => this.#xOfMove(player, seq));
      return [svg("rect", { class: `range ${this.#colourOf(player)}`, x, width: Math.max(right - x, 2), y: PADDING.top, height: this.#y(0) - PADDING.top })];
    });
  }

  /** @returns {Mark[]} */
  #findingMarks() {
    return this.#marked.flatMap((player) => {
      const found = this.#findings[player];
      if (!found) return [];
      const marks = found.mistakes.slice(0, 1).map(({ seq }) => ({ player, seq, kind: "mistake", glyph: "?", label: gettext("move %(seq)s cost most", { seq }) }));
      const seq = "lost_at" in found && found.lost_at;
      return seq ? [...marks, { player, seq, kind: "lost", glyph: "✕", label: gettext("the win was gone after move %(seq)s", { seq }) }] : marks;
    });
  }

  /** @returns {Mark[]} */
  #undoMarks() {
    return this.#featured.flatMap((player) => this.playback.games[player].moves.flatMap(([move], index) =>
      move === "undo" || move === "restart" ? [{ player, seq: index + 1, kind: "undo", label: moveName(move) }] : []));
  }

  /**
   * Return a mark at the first move where the two featured games differ.
   * @returns {Mark[]}
   */
  #divergenceMarks() {
    const [first, second] = this.#featured.map((player) => this.playback.games[player].moves);
    const seq = second ? 1 + first.findIndex(([move], index) => second[index] && second[index][0] !== move) : 0;
    const label = gettext("the games first differed at move %(seq)s", { seq });
    return seq ? [{ player: this.#featured[0], seq, kind: "parting", glyph: "≠", label }] : [];
  }

  /** @param {Mark} mark */
  #marker({ player, seq, kind, label, glyph }) {
    // Several marks may share a time and a value, so each kind has its own height. A mistake sits at the value before
    // its drop.
    const value = this.#lines[this.#measure][player].filter(([from]) => from <= seq - Number(kind === "mistake")).at(-1)?.[1] ?? 0;
    const lift = kind === "base" ? 20 * (this.#featured.indexOf(player) + 1) : kind === "parting" ? 60 : 0;
    const y = kind === "lost" ? this.#y(0) : Math.max(Math.min(this.#y(value) - lift, kind === "mistake" ? this.#y(0) - 19 : Infinity), PADDING.top);
    const isMinor = !glyph || !this.#featured.includes(player);
    const marker = svg(
      "g",
      { translate: "no", class: `mark ${kind} ${this.#colourOf(player)}`, transform: `translate(${this.#xOfMove(player, seq)} ${y})` },
      svg("title", {}, kind === "parting" ? label : gettext("%(name)s: %(event)s", { name: displayName(this.playback.games[player].user), event: label })),
      svg("circle", { r: isMinor ? 3.5 : 9 }),
      svg("text", { y: 4, "text-anchor": "middle" }, isMinor ? "" : (glyph ?? "")),
    );
    marker.addEventListener("click", () => this.seek.move(player, seq));
    return marker;
  }
}
