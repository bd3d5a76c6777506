// Making and updating elements. Text only ever goes in as text.
const UNBROKEN = /[^\s-]{17}/; // A longer word is broken across lines, where a shorter one is shrunk.

export const $ = (id) => document.getElementById(id);

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
  element.classList.toggle("unbroken", UNBROKEN.test(text));
  return element;
}

export const written = (tag, className, text) => write(make(tag, className), text);

export function fill(element, ...children) {
  element.textContent = "";
  element.append(...children);
}

// With null, it takes the attribute away.
export function set(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, value);
}

// Something that a screen reader skips, because words beside it say the same.
export function decoration(className, ...children) {
  const element = make("span", className, ...children);
  element.setAttribute("aria-hidden", "true");
  return element;
}

// Words for a screen reader alone.
export const unseen = (text) => make("span", "unseen", text);

export function button(className, ...children) {
  const element = make("button", className, ...children);
  element.type = "button";
  return element;
}

// Makes the children match the items. One whose key remains is left in place, so that it keeps
// its focus, is not read out again, and does not replay its animation.
export function sync(parent, items, keyOf, create, update = () => {}) {
  const keys = items.map((item, at) => JSON.stringify(keyOf(item, at)));
  for (const child of [...parent.children]) if (!keys.includes(child.syncKey)) child.remove();
  items.forEach((item, at) => {
    const kept = [...parent.children].slice(at).find((each) => each.syncKey === keys[at]);
    const child = kept || Object.assign(create(item, at), { syncKey: keys[at] });
    update(child, item, at);
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] || null);
  });
  while (parent.children.length > items.length) parent.lastElementChild.remove();
}

export const itself = (item) => item;

const drawn = new Map();

// Whether the value differs from the last one given under this name.
export function changed(name, value) {
  const [before, now] = [drawn.get(name), JSON.stringify([value])];
  drawn.set(name, now);
  return before !== now;
}

// Shows one of the parts of <main>.
export function showPart(id) {
  for (const part of document.querySelectorAll("main > *")) part.hidden = part.id !== id;
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
