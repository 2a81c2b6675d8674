// A replay embedded in another site's frame, with only the boards and their controls.

import { pageData } from "../lib/dom.js";
import { racePlayback } from "../review/playback.js";
import { openScreens } from "./screen.js";
import { Timeline } from "./timeline.js";
import { fetchReplay, initialPlayers, PlaybackControls } from "./controls.js";

const playback = racePlayback(await fetchReplay(pageData().link));
const timeline = new Timeline(playback);
const screens = openScreens(playback, initialPlayers(playback), render);
const controls = new PlaybackControls(timeline, screens, render);

function render() {
  for (const screen of screens) screen.show(timeline.seqOf(screen.player));
  controls.show();
}

render();
