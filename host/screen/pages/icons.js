// Every symbol is drawn, since a TV's fonts may have none of them. Each is 24 units square.
import { decoration, draw } from "/dom.js";

const STAR = "M12 1.5l3.2 6.7 7.3 1-5.3 5.1 1.3 7.3-6.5-3.5-6.5 3.5 1.3-7.3-5.3-5.1 7.3-1z";
// Each colour has a shape too, for those who cannot tell colours apart.
export const PATHS = {
  red: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z",
  green: "M12 1.5l10.5 18h-21z",
  yellow: STAR,
  blue: "M4 4h16v16H4z",
  purple: "M12 1l10 11-10 11L2 12z",
  orange: "M8.5 2h7v6.5H22v7h-6.5V22h-7v-6.5H2v-7h6.5z",
  star: STAR,
  tick: "M1.5 13l3.3-3.3 4.4 4.4L19.2 4l3.3 3.3L9.2 20.7z",
  cross: "M3 6.2L6.2 3 12 8.8 17.8 3 21 6.2 15.2 12l5.8 5.8-3.2 3.2-5.8-5.8L6.2 21 3 17.8 8.8 12z",
  crown: "M1 6l6 5 5-8 5 8 6-5-2.5 12h-17zM3.5 19.5h17V22h-17z",
  arrow: "M2 9h10V3l10 9-10 9v-6H2z",
  lock: "M6 10V8a6 6 0 0 1 12 0v2h2v12H4V10zm3 0h6V8a3 3 0 0 0-6 0z",
  dots: "M4 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6zm8 0a3 3 0 1 0 0 6 3 3 0 0 0 0-6zm8 0a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  pause: "M5 3h5v18H5zM14 3h5v18h-5z",
  plus: "M10 3h4v7h7v4h-7v7h-4v-7H3v-4h7z",
};
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]]; // In a grid of nine.

const drawing = (className, ...shapes) => decoration(className, draw("svg", { viewBox: "0 0 24 24" }, ...shapes));

export const icon = (name) => drawing("icon", draw("path", { d: PATHS[name], "fill-rule": "evenodd" }));

export const badge = (colour) => drawing(`badge ${colour}`, draw("path", { d: PATHS[colour] }));

export function die(face) {
  const pip = (at) => draw("circle", { cx: 6 + 6 * (at % 3), cy: 6 + 6 * Math.floor(at / 3), r: 2.3 });
  const marks = face >= 1 && face <= PIPS.length ? PIPS[face - 1].map(pip) : [draw("text", { x: 12, y: 17 }, `${face}`)];
  return drawing("die", draw("rect", { width: 24, height: 24, rx: 5 }), ...marks);
}
