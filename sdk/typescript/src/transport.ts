// HTTP requests with retries.

import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";

import { Backoff } from "./backoff.js";
import { ApiError, Unreachable } from "./errors.js";

/** A token, or a function that returns one before each request. If the server has just refused a token, the function is given it. */
export type Token = string | ((refused?: string) => Promise<string>);
export type Query = Record<string, string | number | boolean | undefined>;
type Parts = { body?: object; query?: Query };

// If one of these requests succeeds but its answer is lost, the server refuses the retry.
const NOT_IDEMPOTENT = ["/users", "/me/password", "/me/delete", "/recover"];
export const TIMEOUT_MS = 30_000;

export class Transport {
  readonly url: string;

  constructor(url: string, public token: Token | undefined, readonly patienceMs: number, readonly timeoutMs = TIMEOUT_MS) {
    this.url = new URL(url).href.replace(/\/+$/, "");
  }

  async currentToken(refused?: string): Promise<string | undefined> {
    return typeof this.token === "function" ? this.token(refused) : this.token;
  }

  async json<T>(method: string, path: string, parts?: Parts): Promise<T> {
    const text = await this.text(method, path, parts);
    return text ? JSON.parse(text) : (undefined as T);
  }

  async text(method: string, path: string, parts: Parts = {}): Promise<string> {
    const backoff = new Backoff(this.patienceMs);
    const [key, body] = [bytesToHex(randomBytes(16)), parts.body && JSON.stringify(parts.body)];
    for (let refused: string | undefined; ; ) {
      let token: string | undefined;
      try {
        token = await this.currentToken(refused);
        const headers: Record<string, string> = method === "POST" ? { "Idempotency-Key": key } : {};
        const init = { method, headers, body, signal: AbortSignal.timeout(this.timeoutMs) };
        return await (await this.#send(path, parts.query, token, init)).text();
      } catch (error) {
        // A gateway's error has no title, and does not prove that the server did nothing.
        const isRefusal = error instanceof ApiError && "title" in error.problem;
        if (!isRefusal && NOT_IDEMPOTENT.includes(path) && method === "POST") {
          throw new Unreachable("No answer came, so it may have been done.", { cause: error });
        }
        if (!refused && this.mayRefresh(token, error)) refused = token;
        else await backoff.wait(error);
      }
    }
  }

  /** Yield the objects of an NDJSON stream. If it breaks, resume after the last replay, or restart and skip the races already yielded. */
  async *lines<T>(path: string, query: Query): AsyncGenerator<T> {
    const [asked, given] = [{ ...query }, new Set<string>()];
    let backoff = new Backoff(this.patienceMs);
    for (let refused: string | undefined; ; ) {
      let token: string | undefined;
      try {
        token = await this.currentToken(refused);
        for await (const line of this.#linesOf(path, asked, token)) {
          refused = undefined;
          const item = JSON.parse(line);
          if (given.has(item.id)) continue;
          if ("id" in item) given.add(item.id);
          else asked.after = item.race;
          backoff = new Backoff(this.patienceMs);
          yield item;
        }
        return;
      } catch (error) {
        if (!refused && this.mayRefresh(token, error)) refused = token;
        else await backoff.wait(error);
      }
    }
  }

  /** Return whether the server refused this token and there is a function to call for another. */
  mayRefresh(token: string | undefined, error: unknown): boolean {
    return !!token && typeof this.token === "function" && error instanceof ApiError && error.code === "unauthenticated";
  }

  /** Yield a response's lines. The timeout applies to each wait for the server, not to the whole stream or to the caller's own time. */
  async *#linesOf(path: string, query: Query, token?: string): AsyncGenerator<string> {
    const request = new AbortController();
    const inTime = <T>(step: Promise<T>) => {
      const timer = setTimeout(() => request.abort(new Error("The stream has gone silent.")), this.timeoutMs);
      return step.finally(() => clearTimeout(timer));
    };
    try {
      const response = await inTime(this.#send(path, query, token, { signal: request.signal }));
      const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = "", read = await inTime(reader.read()); !read.done; read = await inTime(reader.read())) {
        const lines = (rest + read.value).split("\n");
        rest = lines.pop()!;
        yield* lines;
      }
    } finally {
      request.abort();
    }
  }

  async #send(path: string, query: Query = {}, token?: string, init: RequestInit = {}): Promise<Response> {
    const url = new URL(`${this.url}/api/v1${path}`);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, String(value));
    const headers = { ...init.headers, ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch(url, { ...init, headers, credentials: "omit" });
    if (response.ok) return response;
    if (response.headers.get("Content-Type") === "application/problem+json") throw new ApiError(await response.json());
    const { status } = response;
    const code = [502, 503, 504].includes(status) ? "unavailable" : "unexpected_answer";
    throw new ApiError({ status, code, detail: `${url} answered ${status}. Is that a Duchess Race server?` });
  }
}
