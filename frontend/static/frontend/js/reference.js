// The API reference: Swagger UI, which sends the token in the page's field.

import { api, actionHandler } from "./lib/api.js";
import { byId, toast } from "./lib/dom.js";

const token = byId("token", HTMLInputElement);

/** @param {{url: string, loadSpec?: boolean, credentials: string, headers: Record<string, string>}} request */
function withToken(request) {
  // Never send the session cookie, or trying out "Delete your account" would really delete the visitor's account.
  request.credentials = "omit";
  const secret = token.value.trim().replace(/^bearer\s+/i, "");
  if (secret && !request.loadSpec) request.headers.Authorization = `Bearer ${secret}`;
  return request;
}

/**
 * Make Swagger UI render only the routes and schemas. The page has its own heading, landmarks and token field.
 * @param {any} system
 */
function embeddedLayoutPlugin({ React }) {
  /** @param {any} props */
  function RoutesAndObjects({ getComponent, specSelectors }) {
    const status = specSelectors.loadingStatus();
    if (status !== "success") return React.createElement("p", null, status === "failed" ? "The routes did not load. Reload the page." : "Loading…");
    const parts = [getComponent("SvgAssets"), getComponent("operations", true), getComponent("Models", true)];
    return React.createElement("div", { className: "swagger-ui" }, ...parts.map((part) => React.createElement(part)));
  }
  return { components: { RoutesAndObjects, authorizeOperationBtn: () => null } };
}

const dark = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();

/** @type {any} */ (window).SwaggerUIBundle({
  url: "/api/v1/openapi.json",
  domNode: byId("viewer"),
  tryItOutEnabled: true,
  docExpansion: "none",
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
  requestInterceptor: withToken,
  syntaxHighlight: false, // its colours are too faint
  layout: "RoutesAndObjects",
  plugins: [embeddedLayoutPlugin],
});

byId("credentials").onsubmit = (event) => event.preventDefault();
byId("new-guest").onclick = actionHandler(async () => {
  const made = await api("POST", "/guests", {});
  token.value = made.token;
  toast(`Requests now come from ${made.user.name}, a guest.`);
});
