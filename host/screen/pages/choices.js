// A card's choices: pictures or players, with the badges of those who picked each.
import { decoration, itself, make, sync, write, written } from "/dom.js";
import { badge } from "/icons.js";
import { listed, worded } from "/wording.js";

const LETTERS = [...worded("picture-letters")];
const MOST_NAMED = 3; // Badges on one picture that have room for names,
const LONGEST_NAME = 9; // of this many characters.
const LONGEST_CHOICE = 20; // Characters. With more, choices are laid out for their words.

function art({ name, picture, colour }) {
  if (colour) return badge(colour);
  if (!picture) return make("span", "initial", ([...name][0] || "").toUpperCase());
  const image = make("img", "");
  const codePoints = [...picture].map((each) => each.codePointAt(0).toString(16).toUpperCase());
  image.alt = "";
  image.onerror = () => image.replaceWith(make("span", "initial", picture));
  image.src = `/pictures/${codePoints.join("-")}.svg`;
  return image;
}

// What goes in a choice's list item or button.
export function choiceParts(choice, at, numbered) {
  const sign = numbered || at >= LETTERS.length ? `${at + 1}` : LETTERS[at];
  const frame = decoration("art", make("span", "subject", art(choice)), make("span", "picks"));
  return [decoration("sign", sign), frame, written("span", "name", choice.name)];
}

// Puts the badges on a choice, and returns the same in words.
export function showPicks(element, at, { seats, reveal, question }) {
  const picks = reveal ? reveal.picks : question ? question.leanings : {};
  const pickers = seats.filter(({ colour }) => (picks[colour] || []).includes(at));
  const holder = element.querySelector(".picks");
  const pick = ({ colour, name }) => make("span", `pick ${colour}`, badge(colour), make("span", "picker", name));
  sync(holder, pickers, itself, pick);
  element.classList.toggle("picked", pickers.length > 0);
  element.classList.toggle("named", pickers.length <= MOST_NAMED && pickers.every(({ name }) => name.length <= LONGEST_NAME));
  return pickers.length ? worded("picked-by", { names: listed(pickers.map(({ name }) => name)) }) : "";
}

export function showChoices(list, choices, shared) {
  const { card, reveal } = shared;
  const answer = reveal ? reveal.answer : [];
  list.classList.toggle("of-players", choices.some(({ colour }) => colour));
  list.classList.toggle("wordy", choices.some(({ name }) => name.length > LONGEST_CHOICE));
  list.dataset.count = choices.length;
  const create = (choice, at) =>
    make("li", "choice", ...choiceParts(choice, at, card.numbered), make("span", "mark"), make("span", "unseen"));
  sync(list, choices, (choice) => [choice, card.numbered], create, (item, _, at) => {
    item.classList.toggle("right", answer.includes(at));
    item.classList.toggle("wrong", answer.length > 0 && !answer.includes(at));
    write(item.querySelector(".mark"), answer.includes(at) ? reveal.mark || worded("right-choice") : "");
    write(item.querySelector(".unseen"), showPicks(item, at, shared));
  });
}
