// Challenges a player by name, races them, and checks the replay: node challenger.mjs SITE NAME
import { Client, verifyReplay } from "duchess-client";

const [site, name] = process.argv.slice(2);
const client = await Client.guest(site, "Challenger");
const [rival] = (await client.findUsers({ name })).results;
if (!rival) throw new Error(`Nobody's name starts with ${name}.`);

const events = client.events();
let challenge;
for await (const message of events) {
  // The inbox comes first, and again after any lost connection.
  if (message.type === "inbox") challenge = await (challenge ? client.getChallenge(challenge.id) : client.createChallenge({ to: rival.id }));
  if (message.type === "challenge") challenge = message.challenge;
  if (challenge && challenge.status !== "open") break;
}
events.close();
if (!challenge?.race) throw new Error(`The challenge was ${challenge?.status}.`);

const live = await client.connect(challenge.race);
await client.setReady(challenge.race);
for (let game = await live.waitForStart(); game.status === "playing"; ) {
  game = await live.play(game.seq < 30 ? (game.sweep[0] ?? game.legal[0] ?? "stop") : "stop");
}
const race = await live.waitForFinish();
live.close();

for (const { place, user, best } of race.players.toSorted((a, b) => a.place - b.place)) console.log(`${place}. ${user.name}: ${best}`);
console.log("Verified:", verifyReplay(await client.getReplay(race.id), await client.getKeys()).verified);
