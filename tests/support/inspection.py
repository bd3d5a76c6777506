"""Looks a page over: whether it fits, and what axe finds. TABLEHOST_SHOTS=FOLDER saves each."""

import os
import sys
from pathlib import Path

AXE = Path(sys.prefix, "node_modules/axe-core/axe.min.js")
LEAST_TEXT = 12  # Pixels, on a phone and on the smallest TV.
FAULTS = """({ leastText, mayScroll }) => {
  const faults = [], lines = [], page = document.documentElement;
  const root = document.querySelector("#menu:not([hidden])") ?? document.body;
  const isSeen = (element) => !element || (element.checkVisibility({ visibilityProperty: true })
    && getComputedStyle(element).clip === "auto" && isSeen(element.parentElement));
  const within = (a, b, slack = 1) => a.left >= b.left - slack && a.right <= b.right + slack
    && a.top >= b.top - slack && a.bottom <= b.bottom + slack;
  const window = { left: 0, top: mayScroll ? -1e6 : 0, right: innerWidth,
    bottom: mayScroll ? 1e6 : innerHeight };
  if (page.scrollWidth > innerWidth) faults.push("scrolls sideways");
  if (!mayScroll && page.scrollHeight > innerHeight) faults.push("scrolls");

  // On a pad these are abridged or scroll, and the menu has them in full.
  const abridged = "#own h1, #own ~ #players .who, #own ~ #captions, #quick .wordy, #menu-news,"
    + " .answering #waiting, .menu-panel";
  const holders = "button, li, #card, #question, #stage, #captions, #previous, #own, #invitation";
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text; (text = walker.nextNode()); ) {
    const parent = text.parentElement, words = text.data.trim().slice(0, 30);
    if (!words || parent.closest("svg") || !isSeen(parent)) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize);
    if (size < leastText - 0.1) faults.push(`small: ${words}`);
    if (parent.closest(abridged)) continue;
    const range = document.createRange();
    range.selectNode(text);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const line = { left, right, top: top + size / 4, bottom: bottom - size / 4, text, words };
      if (!within(line, window)) faults.push(`off the page: ${words}`);
      const from = parent.closest(".mark, .pick") ? parent.closest("ol, #options") : parent;
      for (let box = from.closest(holders); box; box = box.parentElement.closest(holders))
        if (!within(line, box.getBoundingClientRect())) faults.push(`spills: ${words}`);
      lines.push(line);
    }
  }
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const seen = (selector) => [...root.querySelectorAll(selector)].filter(isSeen);
  const boxes = (selector) => seen(selector).map((each) => each.getBoundingClientRect());
  const badges = boxes(".pick .badge");
  for (const a of lines) {
    for (const b of lines) if (a.text !== b.text && meet(a, b)) faults.push(`overlaps: ${a.words}`);
    if (badges.some((badge) => meet(a, badge))) faults.push(`under a badge: ${a.words}`);
  }
  for (const control of seen("button, input, summary")) {
    const box = control.getBoundingClientRect(), name = control.id || control.textContent;
    if (Math.min(box.width, box.height) < 43.5) faults.push(`hard to tap: ${name}`);
    if (!control.closest(".menu-panel") && !within(box, window)) faults.push(`cut off: ${name}`);
  }
  const shapes = boxes(".pawn .symbol"), pawns = boxes(".pawn .body");
  shapes.forEach((shape, at) => {
    if (!within(shape, window) || pawns.some((pawn, other) => other > at && meet(shape, pawn)))
      faults.push("a pawn is hidden");
  });
  return [...new Set(faults)];
}"""
SETTLED = """async () => {
  // New buttons are dimmed for a moment, and axe would skip their contrast.
  while (document.querySelector(".guarded button"))
    await new Promise(requestAnimationFrame);
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  await new Promise(requestAnimationFrame);
}"""
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.map(
  ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`)"""


def misfits(page, name, *, may_scroll=False):
    width, height = page.viewport_size.values()
    page.evaluate(SETTLED)
    if folder := os.environ.get("TABLEHOST_SHOTS"):
        page.screenshot(path=f"{folder}/{name}-{width}x{height}.png")
    limits = {"leastText": LEAST_TEXT * max(1, height / 720), "mayScroll": may_scroll}
    return page.evaluate(FAULTS, limits)


def violations(page):
    if not page.evaluate("!!window.axe"):
        page.evaluate(AXE.read_text("utf-8"))
    return page.evaluate(VIOLATIONS)


def nameless_buttons(page):
    """By Chromium's own tree, which a screen reader gets. axe works names out for itself."""
    session = page.context.new_cdp_session(page)
    nodes = session.send("Accessibility.getFullAXTree")["nodes"]
    session.detach()
    buttons = (node for node in nodes if node.get("role", {}).get("value") == "button")
    return ["a button has no name" for node in buttons if not node["name"]["value"].strip()]
