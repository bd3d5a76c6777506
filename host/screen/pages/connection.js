// The page's socket to the host: the code, the token, and reconnecting after a sleep.
import { $ } from "/dom.js";
import { worded } from "/wording.js";

const RETRY_AFTER = 1000; // Milliseconds.

// Calls `show` with each view of host/screen/view.py. Returns a function that sends a request.
export function connect(page, show) {
  const key = `tablehost-${page}`;
  let socket, retry, needsCode = false;
  let code = location.hash.slice(1, 13);
  history.replaceState(null, "", location.pathname);

  const send = (request) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(request));

  function showRefusal({ refused, needs_code }) {
    $("notice").textContent = refused;
    if (!needs_code) return;
    needsCode = true;
    for (const part of document.querySelectorAll("main > *")) part.hidden = part.id !== "code-form";
    $("code").select();
  }

  function open() {
    clearTimeout(retry);
    if (socket) socket.onclose = socket.onmessage = socket.onopen = null;
    socket?.close();
    needsCode = false;
    socket = new WebSocket(`ws://${location.host}/socket`);
    socket.onopen = () => {
      const [token, lastToken] = [sessionStorage, localStorage].map((store) => store.getItem(key) ?? "");
      send({ do: "hello", page, code, token, last_token: lastToken });
      code = $("notice").textContent = "";
    };
    socket.onmessage = ({ data }) => {
      const view = JSON.parse(data);
      if ("refused" in view) return showRefusal(view);
      sessionStorage.setItem(key, view.token);
      if (view.own || page === "table") localStorage.setItem(key, view.token);
      $("code-form").hidden = true;
      show(view);
    };
    socket.onclose = () => {
      if (needsCode) return;
      $("notice").textContent = worded("no-connection");
      retry = setTimeout(open, RETRY_AFTER);
    };
  }

  $("code-form").onsubmit = (event) => {
    event.preventDefault();
    code = $("code").value;
    open();
  };
  // A socket that slept may look open and be dead.
  document.addEventListener("visibilitychange", () => document.hidden || needsCode || open());
  open();
  return send;
}
