// The replay in another site's frame: the boards and their controls.

import { pageData } from "../lib/dom.js";
import { raceReel } from "../review/reel.js";
import { openScreens } from "./screen.js";
import { Timeline } from "./timeline.js";
import { fetchReplay, firstOnScreen, Transport } from "./transport.js";

const reel = raceReel(await fetchReplay(pageData().link));
const timeline = new Timeline(reel);
const screens = openScreens(reel, firstOnScreen(reel), render);
const transport = new Transport(timeline, screens, render);

function render() {
  for (const screen of screens) screen.show(timeline.seqOf(screen.player));
  transport.show();
}

render();
