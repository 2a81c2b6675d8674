// A challenge's own page, where its sender waits for the answer.

import { challengeButtons, challengeHeadline, challengeTerms } from "../inbox/challenges.js";
import { api, keepTrying } from "../lib/api.js";
import { byId, link, pageData, replaceIfChanged, setText, setVisibility } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { sound } from "../lib/sound.js";
import { listen, showHere } from "../live/events.js";
import { showConnection } from "../live/offline.js";

/** @import { Challenge } from "../lib/types.js" */

const page = pageData();
const myId = page.me?.id ?? "";
/** @type {Challenge} */
let challenge = JSON.parse(byId("challenge").textContent ?? "");

/** @param {Challenge} latest */
function receiveChallenge(latest) {
  if (challenge.status !== "open") return;
  challenge = latest;
  render();
  goToRace();
}

function goToRace() {
  if (!challenge.race) return;
  showHere(challenge.race);
  sound("arrival");
  location.replace(`/races/${challenge.race}`);
}

function render() {
  const { status, race } = challenge;
  setText(byId("news"), challengeHeadline(challenge, myId));
  setText(byId("terms"), challengeTerms(challenge));
  replaceIfChanged(byId("answers"), race ? [link(`/races/${race}`, "button primary", gettext("Go to the race"))] : challengeButtons(challenge, myId, receiveChallenge));
  setVisibility({ wait: status === "open", afterwards: status !== "open" && !race });
}

render();
// A bot may have accepted before this page could load.
if (document.referrer.endsWith(`/players/${challenge.to.id}/challenge`)) goToRace();
listen({
  message(message) {
    if (message.type === "challenge" && message.challenge.id === page.id) receiveChallenge(message.challenge);
    // The greeting lists only open challenges, so fetch this one if it was answered before the socket opened.
    const isMissing = message.type === "inbox" && !message.challenges.some(({ id }) => id === page.id);
    if (isMissing) keepTrying(() => api("GET", `/challenges/${page.id}`)).then(receiveChallenge, () => {});
  },
  online: showConnection,
});
