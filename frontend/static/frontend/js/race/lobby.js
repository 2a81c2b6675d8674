// A race's lobby: the list of players, the invitation link, and the buttons.

import { api, actionHandler, ensureUser, renameIfGuest } from "../lib/api.js";
import { announce, byId, confirmThen, element, nameElement, setFittedText, setText, setVisibility } from "../lib/dom.js";
import { fitRows } from "../lib/fit-rows.js";
import { describeTerms } from "../lib/format.js";
import { fillIn, gettext, ngettext, pgettext } from "../lib/i18n.js";
import { displayName, isAlone, isolatedName } from "../lib/names.js";
import { setUpInvitation } from "../lib/sharing.js";
import { setTitle } from "../lib/site.js";
import { sound } from "../lib/sound.js";
import { READY_ON_ARRIVAL, showReadiness, toggledReadiness } from "../live/readiness.js";

/** @import { Player, Race } from "../lib/types.js" */
/** @import { Kind } from "./kind.js" */

const MAX_VISIBLE_ROWS = 4; // the roster has a fixed height, so that no button moves when a player joins
const MAX_ROWS_WITH_LABELS = 16; // with more rows, a wide screen shows icons in place of “Ready” and “Remove”

export class Lobby {
  /** @type {Player | undefined} */ #seat;
  #leavingQuestion = "";
  #hasArrived = false;
  /** @type {string[] | null} */ #presentIds = null;
  #renaming = Promise.resolve();

  /**
   * @param {Kind} kind
   * @param {{race: (race: Race) => void, signedIn: () => void}} on
   */
  constructor(kind, on) {
    const { page } = kind;
    this.kind = kind;
    this.page = page;
    this.on = on;
    const name = byId("name", HTMLInputElement);
    name.value = page.me?.name ?? "";

    const rename = actionHandler(async () => {
      if (page.me) page.me = await renameIfGuest(page.me, name.value);
    });
    name.onchange = (event) => (this.#renaming = rename(event));
    byId("seat-form").onsubmit = actionHandler(async () => {
      if (!page.me) {
        page.me = await ensureUser(name.value);
        name.value = page.me.name;
        on.signedIn();
      }
      await this.#post("join");
      byId("ready").focus();
    });
    byId("ready").onclick = actionHandler(() => this.#post("ready", toggledReadiness(this.#seat)));
    byId("start").onclick = actionHandler(() => this.#post("start"));
    byId("sit-out").onclick = actionHandler(() => this.#post("leave", { stay_host: true }));
    const leave = actionHandler(() => this.#post("leave").then(() => location.assign("/")));
    byId("leave").onclick = (event) => (this.#leavingQuestion ? confirmThen(this.#leavingQuestion, gettext("Yes, leave"), leave, gettext("Stay")) : leave(event));
    byId("add-bot").onclick = actionHandler(() => this.#post("bots", { level: Number(byId("level", HTMLSelectElement).value) }));
    setUpInvitation(page.link);
  }

  /** @param {Race} race */
  show(race) {
    const { kind } = this;
    const { me } = this.page;
    const seat = race.players.find(({ user }) => user.id === me?.id);
    const isHost = race.host === me?.id && kind.hasHost;
    const free = race.seats - race.players.length;
    const held = Math.min(free, race.held_for.length);
    const isBarred = kind.removalIsFinal && race.removed.includes(me?.id ?? "");
    const mayJoin = !seat && !isBarred && (free > held || (free > 0 && race.held_for.includes(me?.id ?? "")));
    this.#seat = seat;
    this.#leavingQuestion = kind.leavingQuestion || questionOnLeaving(race, isHost);
    this.#announceArrivals(race);

    if (seat && !this.#hasArrived) this.#arrive(race, seat);

    setFittedText(byId("lobby-title"), race.removed.includes(me?.id ?? "") ? gettext("The host removed you") : (seat && kind.lobbyTitle(race, seat)) || titleFor(race, seat, isHost, mayJoin));
    setText(byId("terms"), [
      ...describeTerms(race.deal, race.sealed, race),
      ...(kind.mentionsRating(race) ? [race.rated ? gettext("rated") : gettext("not rated")] : []),
      ...(race.open_boards ? [gettext("spectators see the cards, so it is never rated")] : []),
    ].join(" · "));
    setText(byId("headcount"), ngettext("%(count)s here, %(ready)s ready", "%(count)s here, %(ready)s ready", race.players.length, { ready: race.players.filter(({ ready }) => ready).length }));
    byId("roster").replaceChildren(
      ...race.players.map((player) => this.#row(player, race, isHost)),
      ...(held ? [element("li", "quiet", kind.describeKeptSeats(held))] : []),
      ...(free > held ? [element("li", "quiet", ngettext("%(count)s seat free", "%(count)s seats free", free - held))] : []),
    );
    fitRoster(race);
    showReadiness(byId("ready"), seat);
    byId("start", HTMLButtonElement).disabled = !kind.hostMayStart(race);
    byId("add-bot", HTMLButtonElement).disabled = !free;
    setVisibility({
      "name-field": (!me || me.guest) && (seat || mayJoin || isHost),
      join: mayJoin,
      ready: seat,
      start: isHost && race.players.length > (seat ? 1 : 0),
      "sit-out": isHost && seat && race.seats > 1 && kind.hostMayStepDown,
      leave: seat || (isHost && kind.hostMayStepDown),
      invite: race.seats > 1 && kind.invitesByLink && !race.held_for.length,
      bots: isHost && race.seats > 1,
      headcount: race.seats > MAX_VISIBLE_ROWS,
    });
  }

  /**
   * @param {Race} race
   * @param {Player} seat
   */
  #arrive(race, seat) {
    this.#hasArrived = true;
    // A guest may have been renamed since the previous view learnt their name.
    this.page.me = seat.user;
    byId("name", HTMLInputElement).value = seat.user.name;
    // A solo game or an accepted rematch may start as soon as this player is ready. So they become ready only now, when
    // the page can show the cards.
    if (race.seats === 1 || location.hash === READY_ON_ARRIVAL) {
      history.replaceState(null, "", location.pathname);
      // With nobody to wait for, the lobby is seen only if the start fails.
      const lobby = byId("lobby");
      lobby.classList.toggle("starting", race.players.length === race.seats && isAlone(race, seat.user.id));
      actionHandler(() => this.#post("ready", toggledReadiness(undefined)).finally(() => lobby.classList.remove("starting")))(new Event("arrival"));
    } else {
      this.kind.onArrival();
    }
  }

  /**
   * Announce a new player with a sound and in the tab's title, because a waiting host is probably in another tab,
   * sending the link.
   * @param {Race} race
   */
  #announceArrivals({ players }) {
    const present = this.#presentIds;
    const arrival = present && players.find(({ user }) => !present.includes(user.id) && user.id !== this.page.me?.id);
    this.#presentIds = players.map(({ user }) => user.id);
    if (!arrival) return;
    sound("arrival");
    const name = displayName(arrival.user);
    announce(gettext("%(name)s is here.", { name }));
    setTitle(`● ${gettext("%(name)s is here", { name })}`);
  }

  /**
   * @param {Player} player
   * @param {Race} race
   * @param {boolean} isHost
   */
  #row({ user, ready }, race, isHost) {
    const isMe = user.id === this.page.me?.id;
    const name = nameElement(user, isMe ? gettext("you") : "", user.id === race.host && this.kind.hasHost ? gettext("host") : "");
    const row = element("li", "", name, element("span", ready ? "is-ready" : "state", ready ? pgettext("a player is", "Ready") : pgettext("a player is", "Not ready")));
    if (isHost && !isMe) {
      const remove = row.appendChild(element("button", "link", gettext("Remove")));
      remove.ariaLabel = gettext("Remove %(name)s", { name: displayName(user) });
      const act = actionHandler(() => this.#post("leave", { user: user.id }));
      remove.onclick = () => confirmThen(fillIn(this.kind.removalQuestion, { name: isolatedName(user) }), gettext("Remove"), act);
    }
    return row;
  }

  /**
   * @param {string} action
   * @param {object} [body]
   */
  async #post(action, body) {
    await this.#renaming;
    this.on.race(await api("POST", `/races/${this.page.id}/${action}`, body));
  }
}

/**
 * Give a large race the whole of a wide screen, so that a projector shows everyone who has joined.
 * @param {Race} race
 */
function fitRoster({ seats }) {
  const roster = byId("roster");
  const isCrowded = roster.childElementCount > MAX_ROWS_WITH_LABELS;
  roster.style.setProperty("--rows-in-view", String(Math.min(seats, MAX_VISIBLE_ROWS + 0.5)));
  roster.style.setProperty("--seats", String(seats));
  roster.classList.toggle("crowded", isCrowded);
  byId("lobby").classList.toggle("large", seats > MAX_VISIBLE_ROWS);
  fitRows(roster, roster.childElementCount, { ...(isCrowded ? { rowEms: 1.8, columnEms: 12 } : { rowEms: 2.4, columnEms: 20 }), maxFontPx: 22, hasOwnHeight: true });
}

/**
 * @param {Race} race
 * @param {Player | undefined} seat
 * @param {boolean} isHost
 * @param {boolean} mayJoin
 */
function titleFor(race, seat, isHost, mayJoin) {
  if (!seat && !isHost) return mayJoin ? gettext("You are invited") : gettext("This race is full");
  if (!seat) return gettext("You are hosting");
  if (race.scheduled_at) return seat.ready ? gettext("Ready for the start") : gettext("You have a seat");
  if (race.players.length < race.seats) return gettext("Waiting for players");
  return seat && !seat.ready ? gettext("Everyone is here") : gettext("Waiting for the others");
}

/**
 * Return the question to confirm before leaving, or an empty string if leaving affects nobody else.
 * @param {Race} race
 * @param {boolean} isHost
 */
function questionOnLeaving({ seats, players, host }, isHost) {
  if (!isHost || seats === 1) return "";
  const hasNextHost = players.some(({ user }) => user.id !== host && !user.bot);
  return hasNextHost ? gettext("Leave, and hand the race to the next player?") : gettext("Leaving cancels this race, and its link stops working.");
}
