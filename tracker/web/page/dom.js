// Everything on the page is made here. A string only ever becomes text, never markup.
// The page keeps to what Chromium 79 has, for the sake of old TVs.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}

export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function find(selector) {
  return document.querySelector(selector);
}

export function fill(node, children) {
  node.textContent = "";
  return filled(node, {}, children);
}

// The second click of a double tap would land on whatever the first one drew.
export function onTap(node, act) {
  node.addEventListener("click", (event) => event.detail > 1 || act());
  return node;
}

// A screen reader repeats an alert whenever it is written, so the same text is left alone.
export function say(selector, text) {
  const node = find(selector);
  if (node.textContent !== text) node.textContent = text;
  node.hidden = !text;
}

export function list(selector, rows) {
  fill(find(selector), rows.flatMap(([label, text]) => [html("dt", {}, label), html("dd", {}, `${text}`)]));
}

export function capitalised(words) {
  return words.charAt(0).toUpperCase() + words.slice(1).replace(/_/g, " ");
}
