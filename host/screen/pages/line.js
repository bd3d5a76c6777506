// The page's line to the host: the code, the token, and coming back after a sleep.
import { $ } from "/parts.js";

export function connect(page, show) {
  const key = `tablehost-${page}`;
  let socket, retry, outside = false;
  let code = location.hash.slice(1, 13);
  history.replaceState(null, "", location.pathname);

  const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));

  function refused({ refused, outside: isOutside }) {
    $("notice").textContent = refused;
    if (!isOutside) return;
    outside = true;
    for (const part of document.querySelectorAll("main > *")) part.hidden = part.id !== "door";
    $("code").select();
  }

  function open() {
    clearTimeout(retry);
    if (socket) socket.onclose = socket.onmessage = socket.onopen = null;
    socket?.close();
    outside = false;
    socket = new WebSocket(`ws://${location.host}/socket`);
    socket.onopen = () => {
      const [token, spare] = [sessionStorage, localStorage].map((store) => store.getItem(key) ?? "");
      send({ do: "hello", page, code, token, spare });
      code = $("notice").textContent = "";
    };
    socket.onmessage = ({ data }) => {
      const view = JSON.parse(data);
      if ("refused" in view) return refused(view);
      sessionStorage.setItem(key, view.token);
      if (view.me || page === "table") localStorage.setItem(key, view.token);
      $("door").hidden = true;
      show(view);
    };
    socket.onclose = () => {
      if (outside) return;
      $("notice").textContent = "The host is not answering. Trying again…";
      retry = setTimeout(open, 1000);
    };
  }

  $("door").onsubmit = (event) => {
    event.preventDefault();
    code = $("code").value;
    open();
  };
  // A socket that slept may look open and be dead.
  document.addEventListener("visibilitychange", () => document.hidden || outside || open());
  open();
  return send;
}
