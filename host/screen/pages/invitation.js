// How to open a pad: the QR code, the address and the code.
import { $, changed, write } from "/dom.js";
import { worded } from "/wording.js";

export function showInvitation(invitation) {
  if (!changed("invitation", invitation)) return;
  const loopback = invitation.address.startsWith("127.");
  $("qr").src = invitation.qr;
  write($("invitation-heading"), loopback ? worded("invitation-needs-lan") : worded("invitation"));
  write($("address"), invitation.address);
  write($("invitation-code"), worded("invitation-code", invitation));
}
