// What a page keeps in the browser.

// A browser that blocks storage throws at the very mention of it.
export function recall(store, key) {
  try {
    return window[store].getItem(key) || "";
  } catch (blocked) {
    return "";
  }
}

export function remember(store, key, value) {
  try {
    window[store].setItem(key, value);
  } catch (blocked) {
    // It then lasts until a reload.
  }
}
