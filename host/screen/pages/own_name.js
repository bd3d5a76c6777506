// The name that this phone last played under, to offer again in the next sitting.
import { recall, remember } from "/storage.js";

const KEY = "tablehost-name";

export const ownName = () => recall("sessionStorage", KEY) || recall("localStorage", KEY);

export function keepOwnName(name) {
  for (const store of ["sessionStorage", "localStorage"]) remember(store, KEY, name);
}
