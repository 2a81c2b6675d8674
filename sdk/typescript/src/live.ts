import { ApiError, DuchessError } from "./errors.js";
import { ReconnectingSocket } from "./socket.js";
import type { Transport } from "./transport.js";
import type { Game, Player, Race, ServerMessage } from "./types.js";

/** The state of one `play` call: its unanswered moves by seq, and the error if one was refused. */
type Run = { unanswered: Map<number, string>; refusal?: ApiError };

/** A race's socket. It reconnects and resends unanswered moves automatically. */
export class Live extends ReconnectingSocket<ServerMessage> {
  /** The race's latest state, with each player's progress. */
  race!: Race;
  /** Your latest Game. It is undefined before the start, and for a spectator. */
  game?: Game;

  #run?: Run;
  #sentUpTo = 0;
  #hasGame = false; // whether this connection has received a Game
  #hasReconnected = false;

  static async open(transport: Transport, raceId: string): Promise<Live> {
    const live = new Live(transport, `/races/${encodeURIComponent(raceId)}`);
    await live.until(() => live.race);
    return live;
  }

  get isOver(): boolean {
    return this.race.status === "finished" || this.race.status === "cancelled";
  }

  async waitForStart(): Promise<Game> {
    await this.until(() => this.game || this.isOver || this.race.status === "running");
    // If no Game is coming (no seat, or a cancelled race), REST throws the right error.
    return this.game ?? this.#readGame();
  }

  async waitForFinish(): Promise<Race> {
    await this.until(() => this.isOver);
    return this.race;
  }

  /** Send the moves at once, and return the Game when all are stored. If one is refused, throw and drop the rest. */
  async play(...moves: string[]): Promise<Game> {
    const { seq } = await this.waitForStart();
    if (this.#run) throw new DuchessError("Wait for the last `play` to be answered, or give it all the moves.");
    const run: Run = { unanswered: new Map(moves.map((move, index) => [seq + 1 + index, move])) };
    [this.#run, this.#sentUpTo] = [run, 0];
    try {
      this.#sendUnanswered();
      await this.until(() => run.refusal || !run.unanswered.size);
      if (!run.refusal) return this.game!;
      if (["seq_conflict", "game_over"].includes(run.refusal.code)) await this.#readGame();
      throw run.refusal;
    } finally {
      this.#run = undefined;
    }
  }

  protected resume(): void {
    [this.#sentUpTo, this.#hasGame, this.#hasReconnected] = [0, false, true];
  }

  protected handleMessage(message: ServerMessage): void {
    if (message.type === "error") return this.#handleRefusal(new ApiError(message));
    if (message.type === "race") this.#updateRace(message.race);
    if (message.type === "progress") this.#updatePlayer(message.player);
    if (message.type === "game") {
      this.#hasGame = true;
      this.#updateGame(message.game);
      this.#run?.unanswered.delete(message.ack ?? 0);
      this.#sendUnanswered();
    }
    if (!this.#run || "ack" in message) this.resetBackoff();
  }

  #handleRefusal(error: ApiError): void {
    if (error.isTemporary) return this.reconnect(error);
    if (!this.#run) return;
    this.#run.refusal = error;
    const hadMore = this.#run.unanswered.size > 1;
    this.#run.unanswered.clear();
    // Reconnecting discards the errors for the moves that were sent after the refused one.
    if (hadMore) this.reconnect(undefined);
  }

  #sendUnanswered(): void {
    if (!this.#hasGame || !this.isOnline) return;
    for (const [seq, move] of this.#run?.unanswered ?? []) {
      if (seq > this.#sentUpTo) this.send({ type: "move", seq: (this.#sentUpTo = seq), move });
      if (seq <= this.game!.seq) return; // Another client may have used this seq, so wait for the answer.
    }
  }

  async #readGame(): Promise<Game> {
    return this.#updateGame(await this.transport.json("GET", `/races/${this.race.id}/game`));
  }

  #updateGame(game: Game): Game {
    return (this.game = this.game && this.game.seq > game.seq ? this.game : game);
  }

  #updateRace(race: Race): void {
    const previous: Race | undefined = this.race;
    if (previous && race.version < previous.version) return;
    const isReady = ({ players }: Race) => players.find(({ user }) => user.id === this.userId)?.ready;
    // Readiness lapses while a player is disconnected, so restore it after reconnecting.
    if (this.#hasReconnected && previous && isReady(previous) && isReady(race) === false) {
      this.transport.json("POST", `/races/${race.id}/ready`).catch(() => {}); // If this fails, the race shows the player as not ready.
    }
    [this.race, this.#hasReconnected] = [race, false];
    for (const player of previous?.players ?? []) this.#updatePlayer(player);
  }

  #updatePlayer(player: Player): void {
    const isNewer = (known: Player) => known.user.id === player.user.id && player.seq > known.seq;
    this.race = { ...this.race, players: this.race.players.map((known) => (isNewer(known) ? { ...player, user: known.user } : known)) };
  }
}
