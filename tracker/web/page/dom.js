// Everything on the page is made here. A string only ever becomes text, never markup.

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

// A screen reader repeats an alert whenever it is written, so the same text is left alone.
export function say(selector, text) {
  const node = find(selector);
  if (node.textContent !== text) node.textContent = text;
  node.hidden = !text;
}

export function list(selector, rows) {
  const pairs = rows.flatMap(([label, text]) => [html("dt", {}, label), html("dd", {}, `${text}`)]);
  find(selector).replaceChildren(...pairs);
}
