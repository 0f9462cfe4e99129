// The map, as SVG in which a square is one unit.

import { fill, find, html, onTap, svg } from "./dom.js";
import { isOurs, isOut } from "./people.js";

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

const lookOf = (who) => (isOut(who) ? "down" : isOurs(who) ? "friend" : "foe");

function token(at, look, text, title) {
  const [x, y] = at.map((value) => value + 0.5);
  return svg(
    "g",
    { class: `token ${look}` },
    title && svg("title", {}, title),
    look.startsWith("foe") // Colour alone must not tell them apart.
      ? svg("rect", { x: x - 0.42, y: y - 0.42, width: 0.84, height: 0.84, rx: 0.14 })
      : svg("circle", { cx: x, cy: y, r: 0.45 }),
    svg("text", { x, y }, text),
  );
}

function target({ label, square: [x, y] }, { chosen, tap }) {
  const look = `target ${label === chosen ? "chosen" : ""}`;
  const node = svg("rect", { class: look, x, y, width: 1, height: 1, role: "button", "aria-label": label });
  return onTap(node, () => tap(label));
}

// The key has only the signs that are on the map now.
function drawKey({ map, walls }, placed) {
  const corner = [0, 0];
  const people = { friend: "hero or ally", foe: "foe", down: "out of the fight" };
  const signs = [
    ...Object.entries(people)
      .filter(([look]) => placed.some((who) => lookOf(who) === look))
      .map(([look, meaning]) => [meaning, token(corner, look, "")]),
    ...new Map(map.marks.map((it) => [it.meaning.replace("-", " "), mark({ ...it, at: corner })])),
    walls.length > 0 && ["wall", squares([corner], "wall")],
    map.blasts.length > 0 && ["blast", squares([corner], "blast")],
    map.explored && ["in view", squares([corner], "lit")],
    map.explored && ["seen before", squares([corner], "remembered")],
  ];
  const entry = ([meaning, sign]) => html("li", {}, svg("svg", { viewBox: "0 0 1 1", "aria-hidden": true }, sign), meaning);
  fill(find("#key"), signs.filter(Boolean).map(entry));
}

// Returns whether there is anything to draw. With `choosing`, it zooms in on the squares to tap.
export function drawMap(fight, up, choosing) {
  const node = find("#field > svg");
  const { explored, in_view: inView, blasts, marks, tokens } = fight.map;
  const placed = fight.combatants.filter((who) => who.at && who.health !== "fled");
  const drawn = [...fight.walls, ...(explored || []), ...fight.features.flatMap((feature) => feature.at)];
  const all = [...drawn, ...placed.map((who) => who.at)];
  if (!all.length) return false;

  const margin = fight.walls.length || (explored && explored.length) ? 0 : 2;
  const box = choosing ? bounds(choosing.squares.map(({ square }) => square), 1) : bounds(all, margin);
  const rooms = fight.features.filter((feature) => feature.kind === "module" && feature.at.length);
  const floor = (look) => (explored ? squares(explored, look) : svg("rect", { ...box, class: look }));
  const fallenFirst = [...placed].sort((a, b) => isOut(b) - isOut(a));
  node.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
  node.setAttribute("aria-label", `Map. ${placed.map((who) => `${who.name} at ${who.at}`).join("; ")}`);
  fill(node, [
    grid(),
    floor(explored ? "remembered" : "lit"),
    squares(inView || [], "lit"),
    ...rooms.map((room) => squares(room.at, "room")),
    floor("grid"),
    squares(blasts, "blast"),
    squares(fight.walls, "wall"),
    ...marks.map(mark),
    ...(choosing ? [] : rooms.map((room) => roomName(room, box))),
    ...fallenFirst.map((who) => token(who.at, lookOf(who) + (who.name === up ? " up" : ""), tokens[who.name], who.name)),
    ...(choosing ? choosing.squares.map((option) => target(option, choosing)) : []),
  ]);
  drawKey(fight, placed);
  return true;
}
