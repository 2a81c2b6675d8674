import { ApiError, Unreachable } from "./errors.js";

/** Waits longer after each failure, until its patience runs out. */
export class Backoff {
  #delayMs = 200;
  #giveUpAt?: number;

  constructor(private readonly patienceMs: number) {}

  /** The time until another try. Throws if there is to be none. */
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
