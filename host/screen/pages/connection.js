// The page's socket to the host: the code, the token, and reconnecting after a sleep.
import { $, showPart } from "/dom.js";
import { showNotice, showPassingNotice } from "/notice.js";
import { recall, remember } from "/storage.js";
import { worded } from "/wording.js";

const RETRY_AFTER = 1000; // Milliseconds.
const OPEN_WITHIN = 5000; // Milliseconds, since a socket to a lost network may hang for minutes.
const LONGEST_CODE = 12; // Characters, as in its field.

function takeCodeFromAddress() {
  const code = location.hash.slice(1, 1 + LONGEST_CODE);
  history.replaceState(null, "", location.pathname);
  return code;
}

// Calls `show` with each view of host/screen/view.py, and `leave` when there is no game to show.
// Returns a function that sends a request, and tells whether it could.
export function connect(page, show, leave = () => {}) {
  const key = `tablehost-${page}`;
  let [code, token] = [takeCodeFromAddress(), recall("sessionStorage", key)];
  let [needsCode, hasStopped, isNew] = [false, false, true];
  let socket, retry;

  function send(request) {
    const isOpen = socket.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(JSON.stringify(request));
    return isOpen;
  }

  function showRefusal({ refused, needs_code }) {
    if (!needs_code) return showPassingNotice(refused);
    [needsCode, hasStopped] = [true, false];
    leave();
    showNotice(refused);
    showPart("code-form");
    $("code").focus();
    $("code").select();
  }

  // In place of the game, while the host takes no input.
  function showPanel(id) {
    if (!$(id).hidden) return;
    leave();
    showNotice("");
    showPart(id);
    $(`${id}-heading`).focus();
  }

  function receive({ data }) {
    const view = JSON.parse(data);
    if (isNew) showNotice("");
    [code, isNew] = ["", false];
    document.body.classList.remove("offline");
    if ("refused" in view) return showRefusal(view);
    token = view.token;
    remember("sessionStorage", key, token);
    if (view.own || view.arrived_as || page === "table") remember("localStorage", key, token);
    hasStopped = view.shared.has_stopped;
    if (hasStopped) return showPanel("stopped");
    return view.shared.has_sound ? show(view) : showPanel("no-sound");
  }

  function lost() {
    clearTimeout(retry);
    if (needsCode) return;
    retry = setTimeout(open, RETRY_AFTER);
    if (hasStopped) return;
    document.body.classList.add("offline");
    showNotice(worded("no-connection"));
  }

  function open() {
    clearTimeout(retry);
    if (socket) {
      socket.onclose = socket.onmessage = socket.onopen = null;
      socket.close();
    }
    [needsCode, isNew] = [false, true];
    socket = new WebSocket(`ws://${location.host}/socket`);
    retry = setTimeout(lost, OPEN_WITHIN);
    socket.onmessage = receive;
    socket.onclose = lost;
    socket.onopen = () => {
      clearTimeout(retry);
      send({ do: "hello", page, code, token, last_token: recall("localStorage", key) });
    };
  }

  // A socket that slept may look open and be dead.
  const wake = () => document.hidden || needsCode || open();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", ({ persisted }) => persisted === false || wake());
  addEventListener("hashchange", () => {
    code = takeCodeFromAddress();
    open();
  });
  $("code-form").onsubmit = (event) => {
    event.preventDefault();
    code = $("code").value;
    open();
  };
  open();
  return send;
}
