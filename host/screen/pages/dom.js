// Making and updating elements. Text only ever goes in as text.
export const $ = (id) => document.getElementById(id);

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

// Something that a screen reader skips, because words beside it say the same.
export function decoration(className, text) {
  const element = make("span", className, text);
  element.setAttribute("aria-hidden", "true");
  return element;
}

const drawn = new Map();

// Leaves a part alone unless it differs, so that focus and a screen reader keep their place.
export function changed(name, value) {
  const [before, now] = [drawn.get(name), JSON.stringify(value ?? null)];
  drawn.set(name, now);
  return before !== now;
}
