// A websocket that opens again whenever it is lost.

import WebSocket from "#websocket";

import { Backoff } from "./backoff.js";
import { ApiError, DuchessError } from "./errors.js";
import type { Transport } from "./transport.js";
import type { EventMessage, ServerMessage } from "./types.js";

const PING_MS = 5000; // and as long again for any message, before the line counts as dead

export abstract class ReconnectingSocket<Message extends ServerMessage | EventMessage> {
  /** Whether it is connected, and signed in if it has a token. */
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

  /** Hear each message from now on. Returns a function that stops that. */
  on(listener: (message: Message) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Each message from now on. It ends when the socket is closed, and throws if that was a failure. */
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

  /** Send whatever a new connection has to be told. */
  protected abstract resume(): void;

  protected abstract handleMessage(message: Message): void;

  protected send(message: object): void {
    if (this.isOnline) this.#socket?.send(JSON.stringify(message));
  }

  /** Resolves to the first true value of `find`, which is asked after every change. */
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

  /** Connect afresh, unless the cause is one that will not pass. */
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
    // A browser cannot set a socket's headers.
    socket.onopen = () => (token ? socket.send(JSON.stringify({ type: "auth", token })) : goOnline());
    socket.onerror = () => {}; // a close follows
    socket.onclose = ({ code }) => this.reconnect(code >= 4000 && refusal ? refusal : new Error(`The socket closed with ${code}.`));
    socket.onmessage = ({ data }) => {
      const message: Message = JSON.parse(data);
      isSilent = false;
      if (message.type === "error") refusal = new ApiError(message);
      if (message.type === "error" && !this.#refusedToken && this.transport.mayRefresh(token, refusal)) {
        this.#refusedToken = token; // an app's token may only have expired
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
