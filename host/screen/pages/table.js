import { showBoard } from "/board.js";
import { connect } from "/line.js";
import { $, changed, showAttempt, showCaptions, showCard, showPlayers } from "/parts.js";

let latest = {};

connect("table", (view) => {
  latest = view;
  $("game").hidden = false;
  $("title").textContent = view.title ?? "Tablehost";
  if (changed("invitation", view.invitation)) {
    $("qr").src = view.invitation.qr;
    const here = view.invitation.address.startsWith("127.");
    $("reach").textContent = here ? "For phones, add --lan" : "Join by phone";
    $("address").textContent = view.invitation.address;
    $("digits").textContent = `Code ${view.invitation.code}`;
  }
  showBoard(view);
  showPlayers(view);
  showCard(view);
  showAttempt(view);
  showCaptions(view, 2);
});
addEventListener("resize", () => showBoard(latest));
