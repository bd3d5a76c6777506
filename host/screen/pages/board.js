// The track, winding to and fro, its key, and the pawns that hop along it.
import { $, changed, decoration, draw, fill, make, prefersStillness, set, written } from "/dom.js";
import { PATHS } from "/icons.js";

const STEP = 100; // SVG units from one tile's centre to the next.
const FEWEST_ACROSS = 5; // Tiles, where the page scrolls.
const LEAST_TILE = 56; // Pixels, where the page scrolls.
const USUAL_ROWS = 2; // With more, tiles are small, and pawns are drawn larger than them.
const HOP = 170; // Milliseconds a space.
const MOST_HOPS = 8; // A longer move is one slide.
const PAWN = "M-25 34c0-17 9-23 12-36a18 18 0 1 1 26 0c3 13 12 19 12 36z";
const pawns = new Map();
let [across, rows, goals, timer] = [1, 1, {}, null];

function shape(name, size, y) {
  return draw("path", { class: "symbol", d: PATHS[name], transform: `translate(${-size / 2} ${y - size / 2}) scale(${size / 24})` });
}

function face({ style, symbol }, y) {
  const name = symbol === "★" ? "star" : !symbol && style;
  return name in PATHS ? shape(name, 42, y) : draw("text", { class: "symbol", y: y + 17 }, symbol);
}

function tile(className, ...marks) {
  const square = { x: -45, y: -45, width: 90, height: 90, rx: 20 };
  return draw("g", { class: `tile ${className}` }, draw("rect", { ...square, class: "base" }), draw("rect", { ...square, class: "tint" }), ...marks);
}

function centre(space) {
  const row = Math.floor(space / across);
  const column = row % 2 ? across - 1 - (space % across) : space % across;
  return [STEP * (column + 0.5), STEP * (row + 0.5)];
}

function drawSpace(each, space) {
  const squeezed = each.label.length > 6 ? { textLength: 80, lengthAdjust: "spacingAndGlyphs" } : {};
  const drawn = each.label
    ? tile("end", draw("text", { y: -19, ...squeezed }, each.label), shape(space ? "crown" : "arrow", 42, 15))
    : rows > USUAL_ROWS + 1 && hasFixedHeight()
      ? tile(each.style, face(each, 0))
      : tile(each.style, draw("text", { class: "number", x: -36, y: -21 }, `${space}`), face(each, 11));
  drawn.setAttribute("transform", `translate(${centre(space)})`);
  return drawn;
}

function drawTrack(tiles) {
  const road = draw("polyline", { class: "road", points: tiles.map((_, space) => centre(space)).join(" ") });
  const spare = rows === 1 ? 0.5 : 0; // Rows, so that the tiles of a short track are not huge.
  $("board").setAttribute("viewBox", `0 ${(-spare * STEP) / 2} ${across * STEP} ${(rows + spare) * STEP}`);
  fill($("board"), road, ...tiles.map(drawSpace));
  pawns.clear();
}

const hasFixedHeight = () => getComputedStyle($("board")).position === "absolute";

// The number of tiles in a row that makes them largest.
function bestAcross(count) {
  const { clientWidth: width, clientHeight: height } = $("track");
  if (!hasFixedHeight()) return Math.max(FEWEST_ACROSS, Math.floor(width / LEAST_TILE));
  const size = (lines) => Math.min(width / Math.ceil(count / lines), height / lines);
  let lines = 1;
  for (let more = 2; more <= Math.sqrt(count); more += 1) if (size(more) > size(lines)) lines = more;
  return Math.ceil(count / lines);
}

function addPawn(colour) {
  const element = draw("g", { class: `pawn ${colour}` }, ...["shadow", "body"].map((part) => draw("path", { class: part, d: PAWN })), shape(colour, 25, 17));
  pawns.set(colour, { element, space: goals[colour] });
  $("board").append(element);
}

// Those who share a space stand side by side, in two rows if there are more than three.
function placePawns() {
  const zoom = hasFixedHeight() ? Math.min(1.8, Math.max(1, rows / (USUAL_ROWS + 0.5))) : 1;
  for (const pawn of pawns.values()) {
    const crowd = [...pawns.values()].filter(({ space }) => space === pawn.space);
    const [at, lines] = [crowd.indexOf(pawn), crowd.length > 3 ? 2 : 1];
    const abreast = Math.ceil(crowd.length / lines);
    const size = zoom * (lines > 1 ? 0.64 : [1.15, 0.92, 0.72][abreast - 1]);
    const [x, y] = centre(pawn.space);
    const aside = ((at % abreast) - (abreast - 1) / 2) * Math.min(54 * size, (STEP * zoom) / abreast);
    const down = (Math.floor(at / abreast) - (lines - 1) / 2) * 78 * size + 2;
    pawn.element.style.transform = `translate(${x + aside}px, ${y + down}px) scale(${size})`;
  }
}

function hop() {
  let hasMoved = false;
  for (const [colour, pawn] of pawns) {
    const ahead = goals[colour] - pawn.space;
    pawn.space += prefersStillness() || Math.abs(ahead) > MOST_HOPS ? ahead : Math.sign(ahead);
    hasMoved = hasMoved || ahead !== 0;
  }
  placePawns();
  clearTimeout(timer);
  if (hasMoved) timer = setTimeout(hop, HOP);
}

function keyEntry(each) {
  const sample = draw("svg", { viewBox: "-50 -50 100 100" }, tile(each.style, face(each, 0)));
  return make("li", "", decoration("sample", sample), written("span", "name", each.label));
}

export function showBoard({ tiles, key, spaces }) {
  if (changed("key", key)) fill($("key"), ...key.map(keyEntry));
  set($("board"), "hidden", tiles.length ? null : "");
  if (!tiles.length || !$("track").clientWidth) return;
  across = bestAcross(tiles.length);
  rows = Math.ceil(tiles.length / across);
  const isRedrawn = changed("track", [tiles, across]);
  if (isRedrawn) drawTrack(tiles);
  if (!changed("spaces", spaces) && !isRedrawn) return;
  goals = {};
  for (const [colour, space] of Object.entries(spaces)) goals[colour] = Math.min(space, tiles.length - 1);
  for (const [colour, { element }] of pawns) if (!(colour in goals) && pawns.delete(colour)) element.remove();
  for (const colour of Object.keys(goals)) if (!pawns.has(colour)) addPawn(colour);
  hop();
}
