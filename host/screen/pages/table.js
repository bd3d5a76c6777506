// The table screen. It shows a TableView of host/screen/view.py.
import { showArrivals } from "/arrivals.js";
import { showBoard } from "/board.js";
import { showCaptions } from "/captions.js";
import { showCard } from "/card.js";
import { connect } from "/connection.js";
import { $, itself, make, showPart, sync, write, written } from "/dom.js";
import { fit } from "/fit.js";
import { showInvitation } from "/invitation.js";
import { showPlayers } from "/players.js";
import { showStandings } from "/standings.js";
import { showRoll, showTurn } from "/turn.js";
import { showWaiting } from "/waiting.js";
import { keepAwake } from "/wake_lock.js";
import { capitalised, says, worded } from "/wording.js";

const MOST_CAPTIONS = 2;
const LONG_TRACK = 64; // Tiles, above which the board is given more height.
const LONGEST_NAMES = 150; // Characters, in the list of who is here.
let latest;

function welcome({ seats, standby }) {
  if (!standby) return seats.length ? worded("welcome-setting-up") : worded("welcome-no-players");
  if (!standby.wake) return worded("standby-starting");
  return standby.is_woken ? worded("welcome-setting-up") : worded("standby-call", standby);
}

function showStandby({ standby }) {
  write($("standby-advice"), standby && standby.wake && !standby.is_woken ? worded("standby-advice") : "");
  showArrivals(standby ? standby.arrivals : [], LONGEST_NAMES);
}

function showQuestion(shared) {
  const { question, task } = shared;
  const isAlone = ["card", "turn", "standings"].every((id) => $(id).hidden);
  const text = question ? capitalised(question.text) : isAlone ? welcome(shared) : "";
  const options = question ? question.options : [];
  $("question").hidden = !question && !isAlone;
  $("question").classList.toggle("alone", isAlone);
  write($("question-text"), text).classList.toggle("unseen", !$("card").hidden && says(task, text));
  sync($("question-options"), options, itself, (option) => make("li", "chip", written("span", "name", capitalised(option))));
  showWaiting(shared, ({ name }) => question.awaited.length === 1 && text.startsWith(name) && !says(task, text));
  $("party").hidden = !isAlone || shared.tiles.length > 0;
  $("question").classList.toggle("unseen", $("question-text").classList.contains("unseen") && !options.length && $("waiting").hidden);
}

function show({ shared, invitation }) {
  const { tiles, card, standings, previous } = shared;
  const phase = standings.length ? "closing" : tiles.length ? "playing" : card ? "practising" : "welcoming";
  showPart("game");
  $("game").className = tiles.length > LONG_TRACK ? `${phase} long-track` : phase;
  $("game").classList.toggle("standing-by", phase === "welcoming" && Boolean(shared.standby));
  write($("title"), shared.title || worded("app-name"));
  $("previous").hidden = !previous;
  write($("previous-text"), previous);
  showInvitation(invitation);
  showPlayers(shared);
  showCard(shared);
  showTurn(shared);
  showStandings(shared);
  showQuestion(shared);
  showStandby(shared);
  showRoll($("roll"), $("turn").hidden && phase === "playing" ? shared : { seats: [] });
  showBoard(shared);
  showCaptions($("captions"), shared.captions.slice(-MOST_CAPTIONS));
  for (const box of [$("stage"), $("previous"), $("legend")]) fit(box);
  for (const row of $("players").children) fit(row, { early: ["terse"], late: ["roleless"] });
  fit($("captions"), { early: ["last-only"] });
}

connect("table", (view) => show((latest = view)), () => (latest = null));
addEventListener("resize", () => latest && show(latest));
keepAwake();
