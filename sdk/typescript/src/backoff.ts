import { ApiError, Unreachable } from "./errors.js";

/** Exponential backoff with jitter, which gives up `patienceMs` after the first failure. */
export class Backoff {
  #delayMs = 200;
  #giveUpAt?: number;

  constructor(private readonly patienceMs: number) {}

  /** Return the time to wait before retrying. Throw if the error is permanent or the time for retries has run out. */
  nextDelayMs(cause: unknown): number {
    if (cause instanceof ApiError && !cause.isTemporary) throw cause;
    const askedS = (cause instanceof ApiError && cause.problem.retry_after) || 0;
    const delayMs = askedS * 1000 + this.#delayMs * (0.5 + Math.random() / 2);
    this.#delayMs = Math.min(this.#delayMs * 2, 5000);
    this.#giveUpAt ??= performance.now() + this.patienceMs;
    if (performance.now() + delayMs <= this.#giveUpAt) return delayMs;
    throw cause instanceof ApiError ? cause : new Unreachable("The server cannot be reached.", { cause });
  }

  async wait(cause: unknown): Promise<void> {
    const delayMs = this.nextDelayMs(cause);
    await new Promise((resolve) => setTimeout(resolve, delayMs));
  }
}
