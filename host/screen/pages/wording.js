// The server makes /words.js from prompts/pages.toml.
import { WORDS } from "/words.js";

export { COLOUR_NAMES } from "/words.js";

export const worded = (id, facts = {}) => WORDS[id].replace(/\{(\w+)\}/g, (_, name) => facts[name]);
