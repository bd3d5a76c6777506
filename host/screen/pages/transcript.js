// All the captions, in the menu, to be read at leisure.
import { showCaptions } from "/captions.js";
import { $, fill, set } from "/dom.js";

const NEAR_END = 24; // Pixels from the end within which it follows new lines.
const LIVE_AFTER = 300; // Milliseconds after opening, so that old lines are not read out as news.
let replyAfter = Infinity;

export function showTranscript(captions) {
  const log = $("transcript");
  const follows = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END;
  showCaptions(log, captions);
  captions.forEach(({ number }, at) => log.children[at].classList.toggle("reply", number > replyAfter));
  // The start of a reply is never scrolled away.
  const reply = log.querySelector(".reply");
  if (follows) log.scrollTop = Math.max(log.scrollTop, reply ? reply.offsetTop - NEAR_END : log.scrollHeight);
}

export function openTranscript(captions, awaitsReply) {
  replyAfter = awaitsReply ? Math.max(0, ...captions.map(({ number }) => number)) : Infinity;
  set($("transcript"), "aria-live", "off");
  showTranscript(captions);
  setTimeout(set, LIVE_AFTER, $("transcript"), "aria-live", null);
}

export const closeTranscript = () => fill($("transcript"));
