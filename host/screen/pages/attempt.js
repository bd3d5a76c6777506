// The hourglass, and the count of an attempt with its ticks.
import { $, decoration, draw, fill, itself, make, prefersStillness, sync, write, written } from "/dom.js";
import { icon } from "/icons.js";
import { worded } from "/wording.js";

const FRAME = 100; // Milliseconds between drawings of the sand.
const LATE = 3; // Seconds left at which the number turns red.
const MOST_BEADS = 20; // A larger target shows as a number alone.
const BULBS = "M9 8h42c0 22-18 28-18 37s18 15 18 37H9c0-22 18-28 18-37S9 30 9 8z";

const sandHeap = () => draw("rect", { class: "sand", width: 60, height: 45 });
const [above, below] = [sandHeap(), sandHeap()];
const stream = draw("rect", { class: "sand", x: 29, y: 45, width: 2, height: 45 });
const glass = draw(
  "svg",
  { viewBox: "0 0 60 90" },
  draw("clipPath", { id: "bulbs" }, draw("path", { d: BULBS })),
  draw("g", { "clip-path": "url(#bulbs)" }, draw("rect", { class: "air", width: 60, height: 90 }), above, stream, below),
  draw("path", { class: "outline", d: BULBS }),
  draw("path", { class: "frame", d: "M5 6h50M5 84h50" }),
);
fill($("hourglass"), decoration("glass", glass), Object.assign(make("span", ""), { id: "seconds" }));
let timer;

function showCount(count) {
  $("tally").hidden = !count;
  if (!count) return;
  write($("count"), worded("count", count));
  const beads = Array.from({ length: count.needed > MOST_BEADS ? 0 : count.needed }, (_, at) => [at, at < count.count]);
  sync($("beads"), beads, itself, ([, isWon]) => (isWon ? make("span", "won", icon("tick")) : make("span", "")));
  sync($("terms"), count.terms, itself, (term) => make("li", "chip", icon("tick"), written("span", "name", term)));
}

function showSand(sand) {
  clearInterval(timer);
  $("hourglass").hidden = !sand;
  if (!sand) return;
  const end = performance.now() + 1000 * sand.left;
  const inSteps = prefersStillness();
  const pour = () => {
    const left = Math.max(0, (end - performance.now()) / 1000);
    const height = (34 * (inSteps ? Math.ceil(left) : left)) / sand.seconds;
    above.setAttribute("y", 45 - height);
    above.setAttribute("height", height);
    below.setAttribute("y", 56 + 0.76 * height);
    stream.setAttribute("width", left ? 2 : 0);
    write($("seconds"), `${Math.ceil(left)}`);
    $("hourglass").classList.toggle("late", left <= LATE);
  };
  pour();
  timer = setInterval(pour, FRAME);
}

export function showAttempt({ sand, count }) {
  $("attempt").hidden = !sand && !count;
  showCount(count);
  showSand(sand);
}
