import { Events } from "./events.js";
import { Live } from "./live.js";
import { Routes } from "./routes.js";
import { type Token, Transport } from "./transport.js";
import type { SignIn } from "./types.js";

export interface ClientOptions {
  /** How long to keep retrying temporary failures. The default is a minute. */
  patienceMs?: number;
  /** How long to wait for one response, or for the next part of a stream. The default is 30 seconds. */
  timeoutMs?: number;
}

/** An API client with a method for each route, named as in the reference at /api/docs. */
export class Client extends Routes {
  /** Create a client for the site at `url`. `token` may be a function, which is called before each request. */
  constructor(url: string, token?: Token, { patienceMs = 60_000, timeoutMs }: ClientOptions = {}) {
    super(new Transport(url, token, patienceMs, timeoutMs));
  }

  static guest(url: string, name?: string, { invite, ...options }: ClientOptions & { invite?: string } = {}): Promise<Client> {
    return Client.#withNewToken(url, options, (client) => client.createGuest({ name, invite }));
  }

  static register(url: string, name: string, password: string, { bot, invite, ...options }: ClientOptions & { bot?: boolean; invite?: string } = {}): Promise<Client> {
    return Client.#withNewToken(url, options, (client) => client.register({ name, password, bot, invite }));
  }

  static signIn(url: string, name: string, password: string, options?: ClientOptions): Promise<Client> {
    return Client.#withNewToken(url, options, (client) => client.signIn({ name, password }));
  }

  static async #withNewToken(url: string, options: ClientOptions | undefined, ask: (client: Client) => Promise<SignIn>): Promise<Client> {
    return new Client(url, (await ask(new Client(url, undefined, options))).token, options);
  }

  get token(): Token | undefined {
    return this.transport.token;
  }

  /** Yield every row of a paginated list: `for await (const race of client.all(client.listRaces()))`. */
  async *all<T>(first: Promise<{ results: T[]; next: string | null }>): AsyncGenerator<T> {
    for (let page = await first; ; ) {
      yield* page.results;
      if (!page.next) return;
      page = await this.transport.json("GET", page.next.slice(page.next.indexOf("/api/v1/") + "/api/v1".length));
    }
  }

  /** Open a race's socket, and resolve once it has received the race's state. */
  connect(raceId: string): Promise<Live> {
    return Live.open(this.transport, raceId);
  }

  /** Open the event socket and watch these topics, such as "public". With a token, it also delivers your own events. */
  events(...topics: string[]): Events {
    return new Events(this.transport, topics);
  }
}
