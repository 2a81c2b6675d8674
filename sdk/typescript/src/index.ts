export { Client, type ClientOptions } from "./client.js";
export { ApiError, DuchessError, Unreachable } from "./errors.js";
export type { Events } from "./events.js";
export type { Live } from "./live.js";
export { OAuth, type OAuthOptions } from "./oauth.js";
export { type OfflineVerdict, verifyReplay } from "./replay/verify.js";
export type * from "./types.js";
