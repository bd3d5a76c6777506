// Shrinks what is in a box until it fits. The stylesheets size things by --fit, which runs from
// 1, as large as looks good, to 0, as small as can be read.
const STEPS = 16;
const COMFORTABLE = 6; // The step below which a concession is better than smaller text.
const TEXT = "h1, h2, p, .name";

// It measures the layout, and not what is painted, which an animation may have moved.
function overflows(box) {
  const floor = box.clientHeight - parseFloat(getComputedStyle(box).paddingBottom) + 1;
  const isLow = (child) => child.offsetHeight > 1 && child.offsetTop + child.offsetHeight > floor;
  const mayBeCut = (text) => text.clientWidth <= 1 || getComputedStyle(text).textOverflow === "ellipsis";
  const isWide = (text) => text.scrollWidth > text.clientWidth + 1 && !mayBeCut(text);
  return [...box.children].some(isLow) || [...box.querySelectorAll(TEXT)].some(isWide);
}

function shrink(box, least) {
  const fitsAt = (step) => {
    box.style.setProperty("--fit", step / STEPS);
    return !overflows(box);
  };
  if (fitsAt(STEPS)) return true;
  if (!fitsAt(least)) return false;
  let [good, bad] = [least, STEPS];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    if (fitsAt(middle)) good = middle;
    else bad = middle;
  }
  return fitsAt(good);
}

// The box must be positioned. Concessions are classes that make room, and are given to `styled`
// one by one: the `early` ones before text gets small, the `late` ones once it can get no smaller.
// If all else fails, the box is `overfull`, and any word in it may be broken.
export function fit(box, { early = [], late = [], styled = box } = {}) {
  if (!box.offsetWidth) return;
  styled.classList.remove(...early, ...late);
  box.classList.remove("overfull");
  for (const concession of [...early, ...late]) {
    if (shrink(box, early.includes(concession) ? COMFORTABLE : 0)) return;
    styled.classList.add(concession);
  }
  if (shrink(box, 0)) return;
  box.classList.add("overfull");
  shrink(box, 0);
}
