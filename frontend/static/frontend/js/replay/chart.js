// Every player's foundation count over time, with the moments that mattered.

import { scoreOf } from "../board/piles.js";
import { keepTrying } from "../lib/api.js";
import { element, nameOf, svg } from "../lib/dom.js";
import { clockTime, rankName } from "../lib/format.js";

/** @import { Reel } from "./reel.js" */
/** @typedef {{player: number, seq: number, kind: string, label: string, glyph?: string}} Mark */

const HEIGHT = 170;
const EDGE = { left: 28, right: 14, top: 14, bottom: 24 };
const COLOURS = 6;

export class Chart {
  /** @type {number[][]} Each player's count at the deal and after each move. */ #scores = [];
  /** @type {(Mark & {glyph: string})[]} */ #bases = [];
  /** @type {Mark[]} */ #losses = [];
  /** @type {number[]} */ #featured = [];
  #cursor = svg("line", { class: "cursor", y1: EDGE.top, y2: HEIGHT - EDGE.bottom });
  #ms = 0;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} legend
   * @param {Reel} reel
   * @param {{time: (ms: number) => void, move: (player: number, seq: number) => void}} seek
   */
  constructor(root, legend, reel, seek) {
    this.root = root;
    this.reel = reel;
    this.seek = seek;
    legend.replaceChildren(...reel.games.map(({ user }, index) => element("li", `player-${index % COLOURS}`, nameOf(user))));
    root.onclick = ({ clientX }) => {
      const across = clientX - root.getBoundingClientRect().left - EDGE.left;
      seek.time((across / (root.clientWidth - EDGE.left - EDGE.right)) * reel.end);
    };
    new ResizeObserver(() => this.#draw()).observe(root);
    this.#load();
  }

  /** @param {(number | null)[]} lostAt  For each player. */
  markLosses(lostAt) {
    this.#losses = lostAt.flatMap((seq, player) =>
      seq ? [{ player, seq, kind: "lost", glyph: "✕", label: `the win was lost by move ${seq}` }] : []);
    this.#draw();
  }

  /**
   * @param {number} ms
   * @param {number[]} featured  The players on the boards.
   */
  show(ms, featured) {
    this.#ms = ms;
    if (String(featured) !== String(this.#featured)) {
      this.#featured = featured;
      this.#draw();
    }
    this.#cursor.setAttribute("transform", `translate(${this.#x(ms)})`);
  }

  /** One at a time, since there may be 64. */
  async #load() {
    for (const [player, game] of this.reel.games.entries()) {
      const boards = await keepTrying(game.boards).catch(() => []);
      this.#scores[player] = boards.map(scoreOf);
      boards.forEach(({ base }, seq) => {
        if (!base || !seq || boards[seq - 1].base) return;
        const glyph = base.replace("T", "10");
        this.#bases.push({ player, seq, kind: "base", glyph, label: `chose the base ${rankName(base)}` });
      });
      this.#draw();
    }
  }

  /** @param {number} ms */
  #x(ms) {
    return EDGE.left + (ms / (this.reel.end || 1)) * (this.root.clientWidth - EDGE.left - EDGE.right);
  }

  /** @param {number} score */
  #y(score) {
    return HEIGHT - EDGE.bottom - (score / 52) * (HEIGHT - EDGE.top - EDGE.bottom);
  }

  #draw() {
    const { end, games } = this.reel;
    const grid = [0, 13, 26, 39, 52].flatMap((score) => [
      svg("line", { class: "grid", x1: this.#x(0), x2: this.#x(end), y1: this.#y(score), y2: this.#y(score) }),
      svg("text", { x: EDGE.left - 10, y: this.#y(score) + 4, "text-anchor": "end" }, String(score)),
    ]);
    const times = ["start", "middle", "end"].map((anchor, half) =>
      svg("text", { x: this.#x((end * half) / 2), y: HEIGHT - 3, "text-anchor": anchor }, clockTime((end * half) / 2)));
    const lines = this.#scores.map((scores, player) => {
      const steps = scores.slice(1).map((score, index) => `H${this.#x(games[player].moves[index][1])}V${this.#y(score)}`);
      const weight = this.#featured.includes(player) ? "featured" : "";
      const d = `M${this.#x(0)} ${this.#y(scores[0] ?? 0)}${steps.join("")}H${this.#x(end)}`;
      return svg("path", { d, class: `line player-${player % COLOURS} ${weight}` });
    });
    const marks = [...this.#undos(), ...this.#parting(), ...this.#bases, ...this.#losses]
      .filter(({ player, seq }) => this.#scores[player]?.[seq] !== undefined)
      .map((mark) => this.#marker(mark));
    this.root.replaceChildren(svg("svg", { width: "100%", height: HEIGHT }, ...grid, ...times, ...lines, this.#cursor, ...marks));
    this.show(this.#ms, this.#featured);
  }

  /** @returns {Mark[]} */
  #undos() {
    return this.#featured.flatMap((player) => this.reel.games[player].moves.flatMap(([move], index) =>
      move === "undo" || move === "restart" ? [{ player, seq: index + 1, kind: "undo", label: move }] : []));
  }

  /**
   * Where the two games on the boards first differed.
   * @returns {Mark[]}
   */
  #parting() {
    const [first, second] = this.#featured.map((player) => this.reel.games[player].moves);
    const seq = second ? 1 + first.findIndex(([move], index) => second[index] && second[index][0] !== move) : 0;
    const label = `the games first differed at move ${seq}`;
    return seq ? [{ player: this.#featured[0], seq, kind: "parting", glyph: "≠", label }] : [];
  }

  /** @param {Mark} mark */
  #marker({ player, seq, kind, label, glyph }) {
    const { user, moves } = this.reel.games[player];
    // Bases come at nearly one time and one count, so they are stacked to stay apart.
    const lift = kind === "base" ? 22 * (this.#featured.indexOf(player) + 1) : kind === "parting" ? 66 : 0;
    const y = Math.max(this.#y(this.#scores[player][seq]) - lift, EDGE.top);
    const isMinor = !glyph || !this.#featured.includes(player);
    const marker = svg(
      "g",
      { class: `mark ${kind} player-${player % COLOURS}`, transform: `translate(${this.#x(moves[seq - 1][1])} ${y})` },
      svg("title", {}, kind === "parting" ? label : `${user.name}: ${label}`),
      svg("circle", { r: isMinor ? 3.5 : 10 }),
      svg("text", { y: 4, "text-anchor": "middle" }, isMinor ? "" : glyph),
    );
    marker.addEventListener("click", (event) => {
      event.stopPropagation();
      this.seek.move(player, seq);
    });
    return marker;
  }
}
