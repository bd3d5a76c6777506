// Keeps the display on, where the browser allows it. A lock is lost whenever the page is hidden.
function request() {
  if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

export function keepAwake() {
  document.addEventListener("visibilitychange", request);
  request();
}
