// Nobody scrolls a TV, so each part is made to fit its place.

import { find } from "./dom.js";

const SMALLEST = 0.3; // of the usual size
const JUST_BEGUN = 3; // lines, such as a death save
const isOneScreen = () => getComputedStyle(find("main")).overflowY === "hidden";
const overflows = (node) => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;

function shrink(node) {
  for (let size = 0.95; overflows(node) && size > SMALLEST; size -= 0.05) node.style.fontSize = `${size}rem`;
}

export function fit() {
  const parts = ["header", "#order", "#recap", "#field", "#log"].map(find);
  for (const part of parts) part.style.fontSize = "";
  if (!isOneScreen()) return;
  // The log drops whole turns, oldest first, but not the last, nor the one before a turn just begun.
  const turns = find("#turns");
  const kept = turns.lastChild && turns.lastChild.children.length <= JUST_BEGUN ? 2 : 1;
  shrink(parts[0]);
  while (overflows(find("#log")) && turns.children.length > kept) turns.firstChild.remove();
  parts.forEach(shrink);
}
