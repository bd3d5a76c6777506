// The server makes /words.js from prompts/pages.toml.
import { WORDS } from "/words.js";

export { COLOUR_NAMES } from "/words.js";

export const worded = (id, facts = {}) => WORDS[id].replace(/\{(\w+)\}/g, (_, name) => facts[name]);

export function listed(names) {
  const most = names.slice(0, -1).join(worded("between-names"));
  return (most && most + worded("before-last-name")) + names[names.length - 1];
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// Whether one line says all that the other does.
export const says = (line, other) => Boolean(line && other) && line.toLowerCase().includes(other.toLowerCase());
