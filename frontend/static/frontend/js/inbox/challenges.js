// A challenge's text and buttons, for the inbox and for the challenge's own page.

import { api, actionHandler, retryBriefly } from "../lib/api.js";
import { confirmThen, element, toast } from "../lib/dom.js";
import { isolatedName, describeTerms } from "../lib/format.js";

/** @import { Challenge } from "../lib/types.js" */

const BLITZ = { idle_s: 45, grace_s: 20 }; // the quickest pace; shorter limits than these are listed in the terms
const LEAVING_A_GAME = "Accepting takes you out of this game, and its clock keeps running.";

const isInAGame = () => document.querySelector("#countdown:not([hidden]), #table:not([hidden]) #stop:enabled");

/**
 * @param {Challenge} challenge
 * @param {string} myId
 */
export function challengeHeadline({ from, to, status }, myId) {
  const other = from.id === myId ? to : from;
  const name = `${isolatedName(other)}${other.bot ? " (bot)" : other.guest ? " (guest)" : ""}`;
  const [sent, received] = {
    open: [`Waiting for ${name}`, `${name} challenges you`],
    accepted: [`${name} accepted`, `You accepted ${name}’s challenge`],
    declined: [`${name} declined`, `You declined ${name}’s challenge`],
    withdrawn: [`Your challenge to ${name} was withdrawn`, `${name} withdrew the challenge`],
    expired: [`${name} did not answer in time`, `${name}’s challenge has expired`],
  }[status];
  return from.id === myId ? sent : received;
}

/** @param {Challenge} challenge */
export const challengeTerms = (challenge) =>
  [
    challenge.rated ? "Rated" : "Not rated",
    ...describeTerms(challenge, challenge.seed === null, challenge),
    ...(challenge.idle_s < BLITZ.idle_s ? [`ends if idle for ${challenge.idle_s} s`] : []),
    ...(challenge.grace_s < BLITZ.grace_s ? [`ends ${challenge.grace_s} s after a win`] : []),
    ...(challenge.public ? ["public"] : []),
    ...(challenge.open_boards ? ["spectators see the cards"] : []),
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
    toast(`${isolatedName(from)} is blocked. You can undo that in Settings.`);
  };
  /** @type {(className: string, label: string, act: () => Promise<unknown>) => HTMLElement} */
  const button = (className, label, act) => Object.assign(element("button", className, label), { value: id, onclick: actionHandler(act) });
  if (status !== "open") return [];
  if (from.id === myId) return [button("", "Withdraw", () => answer("withdraw"))];
  return [
    button("primary", "Accept", async () => (isInAGame() ? confirmThen(LEAVING_A_GAME, "Accept and leave", actionHandler(accept), "Keep playing") : accept())),
    button("", "Decline", () => answer("decline")),
    button("link", "Block", block),
  ];
}
