import { ApiError } from "./errors.js";
import { ReconnectingSocket } from "./socket.js";
import type { Transport } from "./transport.js";
import type { EventMessage } from "./types.js";

/** The event socket. Each reconnection brings `inbox` and every topic's state again, so expect repeats. */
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

  /** Wait for one quick match. A `queue` message with a `race` ends the wait. */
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
      // A greeting says nothing of whether what follows it will be refused again.
      this.resetBackoff();
      if (message.type === "queue" && message.race) this.#wantsMatch = false;
    }
  }

  get #hasRequests(): boolean {
    return this.#topics.size > 0 || this.#wantsMatch;
  }
}
