// The hourglass, and the count of an attempt.
import { $, changed, make } from "/dom.js";
import { worded } from "/wording.js";

const FRAME = 100; // Milliseconds between drawings of the sand.
const LATE = 3; // Seconds left at which the number turns red.
let timer;

function showCount(count) {
  if (!changed("count", count)) return;
  $("count").textContent = count ? worded("count", count) : "";
  $("terms").replaceChildren(...(count?.terms ?? []).map((term) => make("li", "", term)));
}

function showSand(sand) {
  clearInterval(timer);
  $("hourglass").hidden = !sand;
  if (!sand) return;
  const end = performance.now() + 1000 * sand.left;
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const draw = () => {
    const left = Math.max(0, (end - performance.now()) / 1000);
    const height = (34 * (reducedMotion ? Math.ceil(left) : left)) / sand.seconds;
    $("above").setAttribute("y", 45 - height);
    $("above").setAttribute("height", height);
    $("below").setAttribute("y", 56 + 0.76 * height);
    $("seconds").textContent = Math.ceil(left);
    $("hourglass").className = left <= LATE ? "late" : "";
  };
  draw();
  timer = setInterval(draw, FRAME);
}

export function showAttempt({ sand, count }) {
  showCount(count);
  showSand(sand);
}
