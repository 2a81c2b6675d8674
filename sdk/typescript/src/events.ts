import { ApiError } from "./errors.js";
import { ReconnectingSocket } from "./socket.js";
import type { Transport } from "./transport.js";
import type { EventMessage } from "./types.js";

/** The event socket. Each reconnection repeats `inbox` and the state of every topic. */
export class Events extends ReconnectingSocket<EventMessage> {
  readonly #topics: Set<string>;
  #wantsMatch = false;

  constructor(transport: Transport, topics: string[]) {
    super(transport, "/events");
    this.#topics = new Set(topics);
  }

  watch(topic: string): void {
    this.#topics.add(topic);
    this.send({ type: "watch", topic });
  }

  unwatch(topic: string): void {
    this.#topics.delete(topic);
    this.send({ type: "unwatch", topic });
  }

  /** Join the quick-match queue. A `queue` message with a `race` says that you are paired. */
  queue(): void {
    this.#wantsMatch = true;
    this.send({ type: "queue" });
  }

  unqueue(): void {
    this.#wantsMatch = false;
    this.send({ type: "unqueue" });
  }

  protected resume(): void {
    for (const topic of this.#topics) this.watch(topic);
    if (this.#wantsMatch) this.queue();
    if (!this.#hasRequests) this.resetBackoff();
  }

  protected handleMessage(message: EventMessage): void {
    if (message.type === "error") {
      const error = new ApiError(message);
      if (error.isTemporary) this.reconnect(error);
      else if (message.topic) this.#topics.delete(message.topic);
      else this.#wantsMatch = false;
    } else if (message.type !== "inbox") {
      // Every connection starts with `inbox`, even if the server then refuses our requests again.
      // Resetting the backoff on it could therefore retry for ever.
      this.resetBackoff();
      if (message.type === "queue" && message.race) this.#wantsMatch = false;
    }
  }

  get #hasRequests(): boolean {
    return this.#topics.size > 0 || this.#wantsMatch;
  }
}
