// The list of players. Each colour has a shape too, for those who cannot tell colours apart.
import { $, changed, decoration, make } from "/dom.js";
import { COLOUR_NAMES, worded } from "/wording.js";

export const SHAPES = { red: "●", green: "▲", yellow: "★", blue: "■", purple: "◆", orange: "✚" };

export const badge = (colour) => decoration(`badge ${colour}`, SHAPES[colour]);

function status(name, { asked, verdicts, winners }) {
  if (winners?.includes(name)) return worded("player-won");
  if (Object.hasOwn(verdicts, name)) return verdicts[name] ? worded("player-succeeded") : worded("player-failed");
  return asked === name ? worded("player-asked") : "";
}

export function showPlayers(shared, ownColour) {
  const { seats, spaces, tiles, asked, verdicts, winners } = shared;
  if (!changed("players", [seats, spaces, tiles.length, asked, verdicts, winners, ownColour])) return;
  const rows = seats.map(({ colour, name }) => {
    const colourName = COLOUR_NAMES[colour];
    const whose = colour === ownColour ? worded("own-colour", { colour: colourName }) : colourName;
    const about = [whose, status(name, shared)].filter(Boolean).join(" · ");
    const place = colour in spaces ? [make("b", "", `${spaces[colour]}`), ` / ${tiles.length - 1}`] : [];
    const who = make("span", "who", make("b", "", name), " ", make("small", "", about));
    return make("li", asked === name ? "asked" : "", badge(colour), who, " ", make("span", "space", ...place));
  });
  $("players").replaceChildren(...rows);
}
