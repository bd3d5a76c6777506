// Who has given a name while the room waits.
import { $, write } from "/dom.js";
import { listed, worded } from "/wording.js";

// Names of more than `longest` characters together are counted instead.
export function showArrivals(names, longest) {
  const all = names.length ? listed(names) : "";
  const isLong = names.length > 1 && all.length > longest;
  write($("arrivals"), isLong ? worded("arrivals-many", { count: names.length }) : all && worded("arrivals", { names: all }));
}
