// The line at the top of the page: a refusal, a lost connection, or a passing word from the host.
import { $, write } from "/dom.js";

const LEAST_TIME = 4000; // Milliseconds for which a passing one shows,
const TIME_A_CHARACTER = 70; // and more for each character, at a child's reading speed.
let timer;

export function showNotice(text) {
  clearTimeout(timer);
  write($("notice"), text);
}

export function showPassingNotice(text) {
  showNotice("");
  showNotice(text);
  timer = setTimeout(showNotice, LEAST_TIME + TIME_A_CHARACTER * text.length, "");
}
