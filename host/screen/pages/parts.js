// What both pages show. Text only ever goes in as text.
export const $ = (id) => document.getElementById(id);
export const SHAPES = { red: "●", green: "▲", yellow: "★", blue: "■", purple: "◆", orange: "✚" };

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

const drawn = new Map();

// Leaves a part alone unless it differs, so that focus and a screen reader keep their place.
export function changed(name, value) {
  const [before, now] = [drawn.get(name), JSON.stringify(value ?? null)];
  drawn.set(name, now);
  return before !== now;
}

export function badge(colour) {
  const mark = make("span", `badge ${colour}`, SHAPES[colour]);
  mark.setAttribute("aria-hidden", "true");
  return mark;
}

const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

function picture([name, emoji], sign, answer) {
  const art = make("span", "art", emoji || name.charAt(0).toUpperCase());
  art.setAttribute("aria-hidden", "true");
  const right = answer?.includes(name);
  const label = make("span", "name", make("b", "", sign), " ", name);
  const item = make("li", right ? "right" : answer ? "passed" : "", art, label);
  if (right) item.append(make("span", "mark", "✓ Answer"));
  return item;
}

function between(view) {
  if (view.winners) {
    return { heading: "Game over", text: `${view.winners.join(" and ")} ${view.winners.length > 1 ? "win" : "wins"}!` };
  }
  return view.turn && view.marks?.length
    ? { heading: "Next up", text: view.turn }
    : { heading: "Welcome", text: view.seats.length ? "Setting the table…" : "Who's playing?" };
}

export function showCard(view) {
  const card = (!view.winners && view.card) || between(view);
  const [task, answer] = view.winners ? [] : [view.task, view.answer];
  if (!changed("card", [card, task, answer])) return;
  const pictures = card.pictures ?? [];
  const elsewhere = answer?.filter((each) => !pictures.some(([name]) => name === each)) ?? [];
  $("card").className = view.winners ? "won" : pictures.length ? "quiz" : "";
  $("heading").textContent = card.heading;
  $("text").textContent = view.card && !view.winners ? capital(card.text ?? "") : card.text;
  $("items").replaceChildren(...(task ? [] : card.items ?? []).map((name) => make("li", "", name)));
  $("task").textContent = task ?? "";
  $("pictures").replaceChildren(...pictures.map((each, at) => picture(each, card.numbered ? `${at + 1}` : "ABCD"[at], answer)));
  $("answer").textContent = elsewhere.length ? `✓ ${elsewhere.join(", ")}` : "";
}

let pouring;

export function showAttempt({ sand, tally }) {
  if (changed("tally", tally)) {
    $("count").textContent = tally ? `${tally.count} of ${tally.needed}` : "";
    $("terms").replaceChildren(...(tally?.terms ?? []).map((term) => make("li", "", term)));
  }
  clearInterval(pouring);
  $("glass").hidden = !sand;
  if (!sand) return;
  const end = performance.now() + 1000 * sand.left;
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const pour = () => {
    const left = Math.max(0, (end - performance.now()) / 1000);
    const height = (34 * (still ? Math.ceil(left) : left)) / sand.seconds;
    $("above").setAttribute("y", 45 - height);
    $("above").setAttribute("height", height);
    $("below").setAttribute("y", 56 + 0.76 * height);
    $("seconds").textContent = Math.ceil(left);
    $("glass").className = left <= 3 ? "late" : "";
  };
  pour();
  pouring = setInterval(pour, 100);
}

export function showPlayers({ seats, spaces, marks, asked, verdicts, winners, me }) {
  if (!changed("players", [seats, spaces, marks?.length, asked, verdicts, winners, me])) return;
  const rows = seats.map(({ colour, name }) => {
    const verdict = verdicts && Object.hasOwn(verdicts, name) && (verdicts[name] ? "✓ yes!" : "✗ missed");
    const note = winners?.includes(name) ? "♛ winner" : verdict || (asked === name && "◀ to play");
    const space = spaces?.[colour];
    const about = [colour === me ? `you, ${colour}` : colour, note].filter(Boolean).join(" · ");
    const place = space === undefined ? [] : [make("b", "", `${space}`), ` / ${marks.length - 1}`];
    const who = make("span", "who", make("b", "", name), " ", make("small", "", about));
    return make("li", asked === name ? "asked" : "", badge(colour), who, " ", make("span", "space", ...place));
  });
  $("players").replaceChildren(...rows);
}

export function showCaptions({ captions }, most) {
  const log = $("captions");
  const wanted = new Map(captions.slice(-most).map((each) => [`${each.n} ${each.text}`, each]));
  for (const line of [...log.children]) wanted.delete(line.dataset.key) || line.remove();
  for (const [key, { who, text }] of wanted) {
    const line = make("p", who, make("b", "", who === "host" ? "Host" : "Heard"), " ", text);
    line.dataset.key = key;
    log.append(line);
  }
}
