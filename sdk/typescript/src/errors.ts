import type { Problem } from "./types.js";

/** The base of every error that this package throws. */
export class DuchessError extends Error {
  override name = "DuchessError";
}

/** The server did not answer, and the client has stopped retrying. */
export class Unreachable extends DuchessError {
  override name = "Unreachable";
}

type Refusal = Partial<Omit<Problem, "code">> & { code: string; detail: string };

/** The server refused the request. Branch on `code`, and show `detail` to the user. */
export class ApiError extends DuchessError {
  override name = "ApiError";
  readonly code: string;
  readonly detail: string;

  constructor(readonly problem: Refusal) {
    super(`${problem.code}: ${problem.detail}`);
    this.code = problem.code;
    this.detail = problem.detail;
  }

  get isTemporary(): boolean {
    return this.code === "unavailable" || this.code === "rate_limited";
  }
}
