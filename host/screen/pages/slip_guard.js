// Keeps a press that was meant for one question from answering the next.
const SETTLE = 400; // Milliseconds for which new buttons take no press.
const QUIET = 1200; // Milliseconds with no press, after counting, before any other button takes one.
const CLICK_LAG = 350; // Milliseconds by which a click may follow its finger's lifting.
const [DOWN, ...UP] = window.PointerEvent
  ? ["pointerdown", "pointerup", "pointercancel"]
  : "ontouchstart" in window
    ? ["touchstart", "touchend", "touchcancel"]
    : ["mousedown", "mouseup"];

export const PRESS_EVENTS = [DOWN, "keydown"];

const isPressKey = ({ key }) => key === "Enter" || key === " ";

// `onChange` is called when the buttons begin to take presses.
export function slipGuard(onChange) {
  let [isSettling, awaitsQuiet, isCounting, isDown, isStale] = [false, false, false, false, false];
  let settleTimer, quietTimer, liftTimer;
  const isUp = () => isSettling || (awaitsQuiet && !isCounting);

  function awaitQuiet() {
    awaitsQuiet = true;
    clearTimeout(quietTimer);
    quietTimer = setTimeout(() => {
      awaitsQuiet = false;
      onChange();
    }, QUIET);
  }

  function press() {
    clearTimeout(liftTimer);
    [isDown, isStale] = [true, isUp()];
    if (awaitsQuiet) awaitQuiet();
  }

  function lift() {
    clearTimeout(liftTimer);
    liftTimer = setTimeout(() => (isDown = isStale = false), CLICK_LAG);
  }

  function keyDown(event) {
    if (!isPressKey(event)) return;
    if (!event.repeat) press();
    else if (event.key === "Enter" || event.target.tagName === "BUTTON") event.preventDefault();
  }

  addEventListener(DOWN, press, true);
  for (const type of UP) addEventListener(type, lift, true);
  addEventListener("keydown", keyDown, true);
  addEventListener("keyup", (event) => isPressKey(event) && lift(), true);
  // A screen reader may click with no press before it.
  addEventListener("click", () => awaitsQuiet && awaitQuiet(), true);

  return {
    isUp,
    allowsClick: () => !isUp() && !isStale,
    // Called when the question changes, even to none.
    raise(hasCountButton) {
      if (isCounting) awaitQuiet();
      [isCounting, isSettling, isStale] = [hasCountButton, true, isDown];
      clearTimeout(settleTimer);
      settleTimer = setTimeout(() => {
        isSettling = false;
        onChange();
      }, SETTLE);
    },
  };
}
