// A challenge's text and buttons, for the inbox and for the challenge's own page.

import { api, actionHandler, retryBriefly } from "../lib/api.js";
import { confirmThen, element, toast } from "../lib/dom.js";
import { describeTerms } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { isolatedName } from "../lib/names.js";

/** @import { Challenge } from "../lib/types.js" */

const BLITZ = { idle_s: 45, grace_s: 20 }; // the quickest pace; shorter limits than these are listed in the terms
const LEAVING_A_GAME = gettext("Accepting takes you out of this game, and its clock keeps running.");

const isInAGame = () => document.querySelector("#countdown:not([hidden]), #table:not([hidden]) #stop:enabled");

/**
 * @param {Challenge} challenge
 * @param {string} myId
 */
export function challengeHeadline({ from, to, status }, myId) {
  const other = from.id === myId ? to : from;
  const plain = { name: isolatedName(other) };
  const name = other.bot ? gettext("%(name)s (bot)", plain) : other.guest ? gettext("%(name)s (guest)", plain) : plain.name;
  const [sent, received] = {
    open: [gettext("Waiting for %(name)s", { name }), gettext("%(name)s challenges you", { name })],
    accepted: [gettext("%(name)s accepted", { name }), gettext("You accepted %(name)s’s challenge", { name })],
    declined: [gettext("%(name)s declined", { name }), gettext("You declined %(name)s’s challenge", { name })],
    withdrawn: [gettext("Your challenge to %(name)s was withdrawn", { name }), gettext("%(name)s withdrew the challenge", { name })],
    expired: [gettext("%(name)s did not answer in time", { name }), gettext("%(name)s’s challenge has expired", { name })],
  }[status];
  return from.id === myId ? sent : received;
}

/** @param {Challenge} challenge */
export const challengeTerms = (challenge) =>
  [
    challenge.rated ? gettext("Rated") : gettext("Not rated"),
    ...describeTerms(challenge, challenge.seed === null, challenge),
    ...(challenge.idle_s < BLITZ.idle_s ? [gettext("ends if idle for %(seconds)s s", { seconds: challenge.idle_s })] : []),
    ...(challenge.grace_s < BLITZ.grace_s ? [gettext("ends %(seconds)s s after a win", { seconds: challenge.grace_s })] : []),
    ...(challenge.public ? [gettext("public")] : []),
    ...(challenge.open_boards ? [gettext("spectators see the cards")] : []),
  ].join(" · ");

/**
 * @param {Challenge} challenge
 * @param {string} myId
 * @param {(challenge: Challenge) => void} onAnswer  Called with the updated challenge, which the event socket also
 *   delivers.
 */
export function challengeButtons({ id, from, status }, myId, onAnswer) {
  const answer = async (/** @type {string} */ action) => {
    const answered = await retryBriefly(() => api("POST", `/challenges/${id}/${action}`));
    onAnswer(answered);
    return answered;
  };
  const accept = () => answer("accept").then(({ race }) => location.assign(`/races/${race}`));
  const block = async () => {
    await api("PUT", `/me/blocks/${from.id}`);
    toast(gettext("%(name)s is blocked. You can undo that in Settings.", { name: isolatedName(from) }));
  };
  /** @type {(className: string, label: string, act: () => Promise<unknown>) => HTMLElement} */
  const button = (className, label, act) => Object.assign(element("button", className, label), { value: id, onclick: actionHandler(act) });
  if (status !== "open") return [];
  if (from.id === myId) return [button("", gettext("Withdraw"), () => answer("withdraw"))];
  return [
    button("primary", gettext("Accept"), async () => (isInAGame() ? confirmThen(LEAVING_A_GAME, gettext("Accept and leave"), actionHandler(accept), gettext("Keep playing")) : accept())),
    button("", gettext("Decline"), () => answer("decline")),
    button("link", gettext("Block"), block),
  ];
}
