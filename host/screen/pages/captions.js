// The last things said and heard. Old ones are left in place, so a screen reader reads each once.
import { $, make } from "/dom.js";
import { worded } from "/wording.js";

const SOURCES = { host: worded("caption-host"), heard: worded("caption-heard") };

export function showCaptions({ captions }, most) {
  const log = $("captions");
  const wanted = new Map(captions.slice(-most).map((each) => [`${each.number} ${each.text}`, each]));
  for (const shown of [...log.children]) wanted.delete(shown.dataset.key) || shown.remove();
  for (const [key, { source, text }] of wanted) {
    const caption = make("p", source, make("b", "", SOURCES[source]), " ", text);
    caption.dataset.key = key;
    log.append(caption);
  }
}
