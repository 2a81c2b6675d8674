// Signing a user in without seeing their password: the authorization code flow, with PKCE.

import * as oauth from "oauth4webapi";

import { Client, type ClientOptions } from "./client.js";
import { ApiError, Unreachable } from "./errors.js";
import { TIMEOUT_MS } from "./transport.js";

type Store = Pick<Storage, "getItem" | "setItem" | "removeItem">;
type Pending = { state: string; verifier: string };
type Tokens = { access: string; refresh: string; refreshAt: number };

export interface OAuthOptions {
  clientId: string;
  /** The redirect URI, exactly as it was registered. */
  redirectUri: string;
  /** Where the tokens are kept. The default is `sessionStorage` in a browser, and memory in Node. */
  storage?: Store;
  /** How long to wait for each response. The default is 30 seconds. */
  timeoutMs?: number;
}

const REFRESH_AHEAD_S = 300;

export class OAuth {
  readonly #site: URL;
  readonly #app: oauth.Client;
  readonly #redirectUri: string;
  readonly #storage: Store;
  readonly #http: { [oauth.allowInsecureRequests]: boolean; signal: () => AbortSignal };
  #server?: oauth.AuthorizationServer;
  #refreshing?: Promise<Tokens>;

  constructor(url: string, { clientId, redirectUri, storage, timeoutMs = TIMEOUT_MS }: OAuthOptions) {
    this.#site = new URL(url);
    this.#app = { client_id: clientId };
    this.#redirectUri = redirectUri;
    this.#storage = storage ?? ("document" in globalThis ? sessionStorage : inMemory());
    this.#http = {
      [oauth.allowInsecureRequests]: ["127.0.0.1", "[::1]", "localhost"].includes(this.#site.hostname),
      signal: () => AbortSignal.timeout(timeoutMs),
    };
  }

  get isSignedIn(): boolean {
    return this.#read("tokens") !== null;
  }

  /** Start a sign-in, and return the URL of the consent page to send the user to. */
  begin(scopes: ("read" | "play")[] = ["read"]): Promise<string> {
    return withOurErrors(async () => {
      const pending: Pending = { state: oauth.generateRandomState(), verifier: oauth.generateRandomCodeVerifier() };
      const query = new URLSearchParams({
        response_type: "code",
        client_id: this.#app.client_id,
        redirect_uri: this.#redirectUri,
        scope: scopes.join(" "),
        state: pending.state,
        code_challenge: await oauth.calculatePKCECodeChallenge(pending.verifier),
        code_challenge_method: "S256",
      });
      this.#write("pending", pending);
      return `${(await this.#discover()).authorization_endpoint}?${query}`;
    });
  }

  /** Complete a sign-in, given the URL that the user came back to. Throw `access_denied` if they refused. */
  finish(returnedTo: string | URL): Promise<void> {
    return withOurErrors(async () => {
      const pending = this.#read<Pending>("pending");
      if (!pending) throw new ApiError({ code: "invalid_request", detail: "No sign-in was begun here, or it is already finished." });
      const server = await this.#discover();
      const answer = oauth.validateAuthResponse(server, this.#app, new URL(returnedTo), pending.state);
      this.#write("pending", null); // Never send a code twice, because that revokes its tokens.
      const response = await oauth.authorizationCodeGrantRequest(server, this.#app, oauth.None(), answer, this.#redirectUri, pending.verifier, this.#http);
      this.#storeTokens(await oauth.processAuthorizationCodeResponse(server, this.#app, response));
    });
  }

  /** Return a client that acts for the user and refreshes its token automatically. */
  client(options?: ClientOptions): Client {
    return new Client(this.#site.href, (refused) => this.#accessToken(refused), options);
  }

  /** Revoke the tokens and delete them from storage. If the request fails, throw and keep them. */
  signOut(): Promise<void> {
    return withOurErrors(async () => {
      await this.#refreshing?.catch(() => {});
      const tokens = this.#read<Tokens>("tokens");
      if (!tokens) return;
      await oauth.processRevocationResponse(await oauth.revocationRequest(await this.#discover(), this.#app, oauth.None(), tokens.refresh, this.#http));
      this.#write("tokens", null);
    });
  }

  async #accessToken(refused?: string): Promise<string> {
    const tokens = this.#read<Tokens>("tokens");
    if (!tokens) throw new ApiError({ code: "unauthenticated", detail: "Nobody is signed in." });
    if (Date.now() < tokens.refreshAt && tokens.access !== refused) return tokens.access;
    // Concurrent requests share one refresh.
    this.#refreshing ??= withOurErrors(() => this.#refresh(tokens)).finally(() => (this.#refreshing = undefined));
    return (await this.#refreshing).access;
  }

  async #refresh({ refresh }: Tokens): Promise<Tokens> {
    const server = await this.#discover();
    const response = await oauth.refreshTokenGrantRequest(server, this.#app, oauth.None(), refresh, this.#http);
    if (response.status !== 400) return this.#storeTokens(await oauth.processRefreshTokenResponse(server, this.#app, response));
    this.#write("tokens", null);
    throw new ApiError({ code: "unauthenticated", detail: "The sign-in has been revoked, or has expired. Sign in again." });
  }

  #storeTokens({ access_token, refresh_token = "", expires_in = 0 }: oauth.TokenEndpointResponse): Tokens {
    const tokens = { access: access_token, refresh: refresh_token, refreshAt: Date.now() + (expires_in - REFRESH_AHEAD_S) * 1000 };
    this.#write("tokens", tokens);
    return tokens;
  }

  async #discover(): Promise<oauth.AuthorizationServer> {
    const ask = () => oauth.discoveryRequest(this.#site, { algorithm: "oauth2", ...this.#http });
    return (this.#server ??= await oauth.processDiscoveryResponse(this.#site, await ask()));
  }

  #key(name: string): string {
    return `duchess ${this.#site.origin} ${this.#app.client_id} ${name}`;
  }

  #read<T>(name: string): T | null {
    return JSON.parse(this.#storage.getItem(this.#key(name)) ?? "null");
  }

  #write(name: string, value: object | null): void {
    if (value) this.#storage.setItem(this.#key(name), JSON.stringify(value));
    else this.#storage.removeItem(this.#key(name));
  }
}

async function withOurErrors<T>(step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    if (error instanceof oauth.AuthorizationResponseError || error instanceof oauth.ResponseBodyError) {
      throw new ApiError({ code: error.error, detail: error.error_description ?? error.message });
    }
    if (isLostAnswer(error)) throw new Unreachable("The server cannot be reached.", { cause: error });
    if (error instanceof oauth.OperationProcessingError) {
      const mayPass = error.cause instanceof Response && [429, 502, 503, 504].includes(error.cause.status);
      throw new ApiError({ code: mayPass ? "unavailable" : "unexpected_answer", detail: error.message });
    }
    throw error;
  }
}

/** Return whether an error is a network failure or timeout. oauth4webapi wraps those that occur while it reads a body. */
function isLostAnswer(error: unknown): boolean {
  if (error instanceof oauth.OperationProcessingError) return isLostAnswer(error.cause);
  if (error instanceof DOMException) return ["TimeoutError", "AbortError"].includes(error.name);
  // The library's own TypeErrors, for bad arguments, have a code. Those of `fetch` have none.
  return error instanceof TypeError && !("code" in error);
}

function inMemory(): Store {
  const kept = new Map<string, string>();
  return { getItem: (key) => kept.get(key) ?? null, setItem: (key, value) => kept.set(key, value), removeItem: (key) => kept.delete(key) };
}
