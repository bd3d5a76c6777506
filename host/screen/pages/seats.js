// Taking a seat.
import { $, button, itself, make, sync, write } from "/dom.js";
import { badge } from "/icons.js";
import { showNotice } from "/notice.js";
import { worded } from "/wording.js";

const MOST_SEATS = 6;

// Returns a function that shows the seats.
export function seatList(send) {
  function sit(name) {
    showNotice("");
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
    $("newcomer-form").hidden = seats.length >= MOST_SEATS;
    sync($("names"), seats, itself, create, (element, { colour, name }) => {
      element.classList.toggle("taken", taken.includes(colour));
      write(element.lastChild, taken.includes(colour) ? worded("seat-taken", { name }) : name);
    });
  };
}
