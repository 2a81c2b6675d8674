// A websocket that reconnects, with backoff, whenever its connection is lost.

import WebSocket from "#websocket";

import { Backoff } from "./backoff.js";
import { ApiError, DuchessError } from "./errors.js";
import type { Transport } from "./transport.js";
import type { EventMessage, ServerMessage } from "./types.js";

const PING_MS = 5000; // If no message arrives between one ping and the next, the connection counts as dead.

export abstract class ReconnectingSocket<Message extends ServerMessage | EventMessage> {
  /** Whether the socket is connected and, if it has a token, authenticated. */
  isOnline = false;
  protected userId?: string;

  #socket?: InstanceType<typeof WebSocket>;
  #timer?: ReturnType<typeof setTimeout>;
  #backoff: Backoff;
  #refusedToken?: string;
  #ending?: { error?: unknown };
  readonly #listeners = new Set<(message: Message) => void>();
  readonly #waiters = new Set<() => void>();

  constructor(protected readonly transport: Transport, private readonly path: string) {
    this.#backoff = new Backoff(transport.patienceMs);
    this.#timer = setTimeout(() => this.#open());
  }

  /** Call `listener` for each message from now on. Return a function that removes the listener. */
  on(listener: (message: Message) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Yield each message from now on. End when the socket is closed, or throw if it fails permanently. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Message> {
    const unread: Message[] = [];
    const stop = this.on((message) => unread.push(message));
    try {
      for (;;) {
        await this.until(() => unread.length || (this.#ending && !this.#ending.error));
        if (!unread.length) return;
        yield unread.shift()!;
      }
    } finally {
      stop();
    }
  }

  close(): void {
    this.#end({});
  }

  /** Restore the subclass's state on a new connection, as by watching its topics again. */
  protected abstract resume(): void;

  protected abstract handleMessage(message: Message): void;

  protected send(message: object): void {
    if (this.isOnline) this.#socket?.send(JSON.stringify(message));
  }

  /** Call `find` now and after every message, and resolve to its first truthy result. */
  protected until<T>(find: () => T): Promise<NonNullable<T>> {
    return new Promise((resolve, reject) => {
      const check = () => {
        const found = find();
        if (!found && !this.#ending) return;
        this.#waiters.delete(check);
        if (found) resolve(found);
        else reject(this.#ending?.error ?? new DuchessError("The socket has been closed."));
      };
      this.#waiters.add(check);
      check();
    });
  }

  protected notify(): void {
    for (const check of this.#waiters) check();
  }

  protected resetBackoff(): void {
    this.#backoff = new Backoff(this.transport.patienceMs);
  }

  /** Reconnect after a delay, or close for good if the error is permanent or the time for retries has run out. */
  protected reconnect(cause: unknown): void {
    if (this.#ending) return;
    this.#discard();
    try {
      this.#timer = setTimeout(() => this.#open(), this.#backoff.nextDelayMs(cause));
    } catch (error) {
      this.#end({ error });
    }
  }

  async #open(): Promise<void> {
    let token: string | undefined;
    try {
      token = await this.transport.currentToken(this.#refusedToken);
    } catch (error) {
      return this.reconnect(error);
    }
    if (this.#ending) return;
    const socket = (this.#socket = new WebSocket(`${this.transport.url.replace("http", "ws")}/ws/v1${this.path}`));
    let [isSilent, refusal]: [boolean, ApiError?] = [false];
    const goOnline = () => {
      this.isOnline = true;
      this.resume();
    };
    // A browser cannot set a socket's headers, so the token goes in the first message.
    socket.onopen = () => (token ? socket.send(JSON.stringify({ type: "auth", token })) : goOnline());
    socket.onerror = () => {}; // A close event always follows, and is handled below.
    socket.onclose = ({ code }) => this.reconnect(code >= 4000 && refusal ? refusal : new Error(`The socket closed with ${code}.`));
    socket.onmessage = ({ data }) => {
      const message: Message = JSON.parse(data);
      isSilent = false;
      if (message.type === "error") refusal = new ApiError(message);
      if (message.type === "error" && !this.#refusedToken && this.transport.mayRefresh(token, refusal)) {
        this.#refusedToken = token; // An OAuth token may just have expired, so refresh it and try once more.
        this.resetBackoff();
        return this.reconnect(new Error("The token was refused."));
      }
      if (message.type === "user") {
        this.#refusedToken = undefined;
        this.userId = message.user.id;
        goOnline();
      } else if (message.type !== "pong" && this.isOnline) {
        this.handleMessage(message);
        for (const listener of this.#listeners) listener(message);
        this.notify();
      }
    };
    this.#timer = setInterval(() => {
      if (isSilent) return this.reconnect(new Error("The socket has gone silent."));
      isSilent = true;
      this.send({ type: "ping" });
    }, PING_MS);
  }

  #discard(): void {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    [this.#socket, this.isOnline] = [undefined, false];
  }

  #end(ending: { error?: unknown }): void {
    this.#ending ??= ending;
    this.#discard();
    this.notify();
  }
}
