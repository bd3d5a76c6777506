// The table screen. It shows a TableView of host/screen/view.py.
import { showAttempt } from "/attempt.js";
import { showBoard } from "/board.js";
import { showCaptions } from "/captions.js";
import { showCard } from "/card.js";
import { connect } from "/connection.js";
import { $, changed } from "/dom.js";
import { showPlayers } from "/players.js";
import { worded } from "/wording.js";

const MOST_CAPTIONS = 2;
let latest;

function showInvitation(invitation) {
  if (!changed("invitation", invitation)) return;
  const loopback = invitation.address.startsWith("127.");
  $("qr").src = invitation.qr;
  $("invitation-heading").textContent = loopback ? worded("invitation-needs-lan") : worded("invitation");
  $("address").textContent = invitation.address;
  $("invitation-code").textContent = worded("invitation-code", invitation);
}

connect("table", ({ shared, invitation }) => {
  latest = shared;
  $("game").hidden = false;
  $("title").textContent = shared.title ?? worded("app-name");
  showInvitation(invitation);
  showBoard(shared);
  showPlayers(shared);
  showCard(shared);
  showAttempt(shared);
  showCaptions(shared, MOST_CAPTIONS);
});
addEventListener("resize", () => latest && showBoard(latest));
