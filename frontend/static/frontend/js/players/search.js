// Searches for accounts as a name is typed.

import { api, ApiError } from "../lib/api.js";
import { byId, challengeLink, element, linkedName, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";

/** @import { Directory, ListedUser } from "../lib/types.js" */

const DEBOUNCE_MS = 200;

const [field, note] = [byId("name", HTMLInputElement), byId("found-note")];
const usualNote = note.textContent ?? "";
let searchTimer = 0;

async function search() {
  clearTimeout(searchTimer);
  const name = field.value.trim();
  history.replaceState(null, "", name ? `?${new URLSearchParams({ name })}` : location.pathname);
  const [rows, words] = name ? await find(name) : [[], usualNote];
  if (name !== field.value.trim()) return;
  byId("found").replaceChildren(...rows);
  setText(note, words);
}

/**
 * @param {string} name
 * @returns {Promise<[HTMLElement[], string]>}
 */
async function find(name) {
  try {
    /** @type {Directory} */
    const { results, next } = await api("GET", `/users?${new URLSearchParams({ name })}`);
    const count = next ? ngettext("The first %(count)s. Type more to narrow it.", "The first %(count)s. Type more to narrow it.", results.length) : ngettext("%(count)s found.", "%(count)s found.", results.length);
    return [results.map(rowFor), results.length ? count : `${gettext("No account’s name starts so.")} ${usualNote}`];
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return [[], error.message];
  }
}

/** @param {ListedUser} user */
function rowFor(user) {
  const isMe = user.id === document.body.dataset.user;
  const name = linkedName(user, isMe ? gettext("you") : "");
  name.append(element("small", user.online ? "online" : "", user.online ? gettext("Online") : gettext("Offline"), user.takes_challenges ? "" : ` · ${gettext("takes no challenges")}`));
  return element("li", "", name, ...(isMe || !user.takes_challenges ? [] : [challengeLink(user, "button")]));
}

field.oninput = () => {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(search, DEBOUNCE_MS);
};
byId("search").onsubmit = (event) => {
  event.preventDefault();
  search();
};
field.value ||= new URLSearchParams(location.search).get("name") ?? "";
search();
