// The map, as SVG in which a square is one unit.

import { svg } from "./dom.js";

const LETTER_WIDTH = 0.27;

function squares(list, look) {
  return svg("path", { class: look, d: list.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("") });
}

function bounds(list, margin) {
  const edge = (pick, axis) => list.reduce((most, at) => pick(most, at[axis]), list[0][axis]);
  const [x, y] = [edge(Math.min, 0) - margin, edge(Math.min, 1) - margin];
  const [width, height] = [edge(Math.max, 0) + margin + 1 - x, edge(Math.max, 1) + margin + 1 - y];
  return { x, y, width, height };
}

function grid() {
  const lines = svg("path", { class: "lines", d: "M0 0h1v1h-1z" });
  return svg("pattern", { id: "grid", width: 1, height: 1, patternUnits: "userSpaceOnUse" }, lines);
}

function mark({ at: [x, y], text, look }) {
  const plate = svg("rect", { x: x + 0.08, y: y + 0.08, width: 0.84, height: 0.84, rx: 0.12 });
  const sign = look !== "terrain" && svg("text", { x: x + 0.5, y: y + 0.5 }, text);
  return svg("g", { class: `mark ${look}` }, plate, sign);
}

function roomName({ name, at }, box) {
  const { x, y, width } = bounds(at, 0);
  const half = (name.length * LETTER_WIDTH) / 2;
  const middle = Math.max(box.x + half, Math.min(x + width / 2, box.x + box.width - half));
  return svg("text", { class: "room-name", x: middle, y: y - 0.25 }, name);
}

function token(who, fight) {
  const [x, y] = who.at.map((one) => one + 0.5);
  const look = who.health === "down" ? "down" : who.pc || who.side === "party" ? "friend" : "foe";
  return svg(
    "g",
    { class: `token ${look}${who.name === fight.active ? " up" : ""}` },
    svg("title", {}, who.name),
    look === "foe" // so that colour alone does not tell them apart
      ? svg("rect", { x: x - 0.42, y: y - 0.42, width: 0.84, height: 0.84, rx: 0.14 })
      : svg("circle", { cx: x, cy: y, r: 0.45 }),
    svg("text", { x, y }, fight.map.tokens[who.name]),
  );
}

// Returns whether there is anything to draw.
export function drawMap(node, fight) {
  const { explored, in_view: inView, blasts, marks } = fight.map;
  const placed = fight.combatants.filter((who) => who.at);
  const drawn = [...fight.walls, ...(explored ?? []), ...fight.features.flatMap((one) => one.at)];
  const all = [...drawn, ...placed.map((who) => who.at)];
  if (!all.length) return false;

  const box = bounds(all, fight.walls.length || explored?.length ? 0 : 2);
  const rooms = fight.features.filter((one) => one.kind === "module" && one.at.length);
  const floor = (look) => (explored ? squares(explored, look) : svg("rect", { ...box, class: look }));
  const fallenFirst = [...placed].sort((a, b) => (b.health === "down") - (a.health === "down"));
  node.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
  node.setAttribute("aria-label", `Map. ${placed.map((who) => `${who.name} at ${who.at}`).join("; ")}`);
  node.replaceChildren(
    grid(),
    floor(explored ? "remembered" : "lit"),
    squares(inView ?? [], "lit"),
    ...rooms.map((room) => squares(room.at, "room")),
    floor("grid"),
    squares(blasts, "blast"),
    squares(fight.walls, "wall"),
    ...marks.map(mark),
    ...rooms.map((room) => roomName(room, box)),
    ...fallenFirst.map((who) => token(who, fight)),
  );
  return true;
}
