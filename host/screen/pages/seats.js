// Taking a seat.
import { $, button, itself, make, sync, write } from "/dom.js";
import { badge } from "/icons.js";
import { showNotice } from "/notice.js";
import { keepOwnName } from "/own_name.js";
import { worded } from "/wording.js";

const MOST_PEOPLE = 30;

// A team's members each have a button, and share its colour.
function places({ colour, name, members, is_rival }) {
  if (is_rival) return [];
  return members.length ? members.map((each) => ({ colour, name: each, is_shared: true })) : [{ colour, name }];
}

// Returns a function that shows the seats.
export function seatList(send) {
  function sit(name) {
    showNotice("");
    keepOwnName(name);
    send({ do: "sit", name });
  }

  // A taken seat can be tapped too: the host gives it back to its own phone, and tells any other why not.
  function create({ colour, name }) {
    return Object.assign(button(colour, badge(colour), make("span", "name")), { onclick: () => sit(name) });
  }

  $("newcomer-form").onsubmit = (event) => {
    event.preventDefault();
    sit($("name").value);
  };

  return (seats, taken) => {
    const all = [].concat(...seats.map(places));
    $("newcomer-form").hidden = all.length >= MOST_PEOPLE;
    sync($("names"), all, itself, create, (element, { colour, name, is_shared }) => {
      const isTaken = taken.includes(colour) && !is_shared;
      element.classList.toggle("taken", isTaken);
      write(element.lastChild, isTaken ? worded("seat-taken", { name }) : name);
    });
  };
}
