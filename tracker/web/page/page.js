// Draws the fight that the server sends. The page sends nothing back.

import { connect } from "./connection.js";
import { find, html, list, say } from "./dom.js";
import { drawMap } from "./map.js";

const LOG_LINES = 40;
const LEFT_OUT_AT_ZERO = ["hold", "cover"];

let fight = null;
let onSheet = null; // the name of the hero whose sheet is open
let me = recalled();

// A browser may refuse storage, and then the choice lasts until the page is closed.
function recalled() {
  try {
    return localStorage.getItem("me");
  } catch {
    return null;
  }
}

function choose(name) {
  me = name;
  draw();
  try {
    localStorage.setItem("me", name ?? "");
  } catch {}
}

const isOurs = (who) => who.pc || who.side === "party";
const capitalised = (word) => word[0].toUpperCase() + word.slice(1).replaceAll("_", " ");

function health(who) {
  if (who.hp === null) return who.health ?? "";
  return who.max_hp === null ? `${who.hp}` : `${who.hp}/${who.max_hp}`;
}

function details(who) {
  const values = Object.entries(who.values)
    .filter(([name, value]) => value || (value === 0 && !LEFT_OUT_AT_ZERO.includes(name)))
    .map(([name, value]) => html("span", {}, `${capitalised(name)} ${value}`));
  const statuses = who.statuses.filter(({ name }) => name !== health(who));
  return [...values, ...statuses.map(({ name }) => html("span", { class: "status" }, name))];
}

function card(who) {
  const place = who.name === fight.active ? "up" : who.name === fight.next ? "next" : "";
  const token = fight.map.tokens[who.name];
  const parts = [
    html(
      "span",
      { class: "name" },
      token && html("span", { class: "initials", "aria-hidden": true }, token),
      who.name,
      place && html("span", { class: "place" }, place),
    ),
    html("span", { class: "health" }, health(who)),
    who.hp !== null && who.max_hp > 0 && bar(who),
    html("span", { class: "details" }, ...details(who)),
  ];
  const look = { class: `card ${place} ${who.health === "down" ? "down" : ""} ${who.takes_part ? "" : "apart"}` };
  if (!who.sheet) return html("li", {}, html("div", look, ...parts));
  const button = html("button", { ...look, "data-name": who.name, "aria-haspopup": "dialog" }, ...parts);
  button.addEventListener("click", () => {
    onSheet = who.name;
    find("#sheet").showModal();
    drawSheet();
  });
  return html("li", {}, button);
}

function bar({ hp, max_hp: most }) {
  const look = hp > most / 2 ? "" : hp > most / 4 ? "low" : "dire";
  return html("progress", { class: look, value: Math.max(0, hp), max: most, "aria-hidden": true });
}

function focusOn(name) {
  [...document.querySelectorAll("#heroes button")].find((one) => one.dataset.name === name)?.focus();
}

function drawPeople() {
  const focused = document.activeElement?.dataset.name;
  say("#heroes h2", fight.uses_morale ? `Heroes · morale ${fight.morale}` : "Heroes");
  find("#heroes ul").replaceChildren(...fight.combatants.filter(isOurs).map(card));
  focusOn(focused);

  const foes = fight.combatants.filter((who) => !isOurs(who));
  say("#foes h2", foes.every((who) => who.takes_part) ? "Foes" : "Foes and others");
  const fallen = foes.filter((who) => who.health === "down").map((who) => who.name);
  const standing = foes.filter((who) => who.health !== "down");
  const rest = fallen.length ? `Down: ${fallen.join(", ")}` : standing.length ? "" : "None in sight";
  find("#foes ul").classList.toggle("crowd", standing.length > 5);
  find("#foes ul").replaceChildren(...standing.map(card), html("li", { class: "rest" }, rest));
}

function drawTurn() {
  const waiting = fight.ended ? "The fight is over" : fight.round ? "…" : "Get ready";
  say("#title", `${fight.name} · ${fight.time}`);
  say("#up", fight.active ?? waiting);
  say("#next", fight.next ? `Next: ${fight.next}` : "");
  find("#clocks").replaceChildren(...fight.clock_faces.map((text) => html("li", {}, text)));
  const goals = fight.goal_lines.map(({ text, state }) => html("li", { class: state }, text));
  find("#goals").replaceChildren(...goals);
  find("#goals").hidden = !goals.length || fight.ended;

  const call = me && (me === fight.active ? "Your turn" : me === fight.next ? "You are next" : "");
  const alert = call ? `${call}, ${me}` : "";
  const mayVibrate = navigator.userActivation?.hasBeenActive;
  if (alert && alert !== find("#yours").textContent && mayVibrate) navigator.vibrate?.(200);
  say("#yours", alert);
  document.title = alert || fight.name;
}

function drawSheet() {
  const who = fight.combatants.find((one) => one.name === onSheet && one.sheet);
  if (!who) return find("#sheet").close();
  const now = details(who).map((one) => one.textContent);
  say("#sheet-name", who.name);
  find("#mine").checked = me === who.name;
  list("#sheet-rows", [["Now", [`HP ${health(who)}`, ...now].join(", ")], ...who.sheet]);
  say("#sheet h3", who.can.length ? "You can" : "Nothing to do until your turn");
  list("#sheet-actions", who.can);
}

function drawRecap({ results, rounds, fell, taken, dice }) {
  const wounds = Object.entries(taken).map(([name, amount]) => `${name} ${amount}`);
  const outcome = results.flatMap(({ heading, goals }) => [
    html("li", { class: "heading" }, heading),
    ...goals.map((text) => html("li", {}, text)),
  ]);
  find("#recap ul").replaceChildren(...outcome);
  list("#recap dl", [
    ["It took", rounds],
    ["Fell", fell.join(", ") || "nobody"],
    ["Damage taken", wounds.join(", ") || "none"],
    ...dice.map((text) => ["Your dice", text]),
  ]);
}

function draw() {
  drawTurn();
  drawPeople();
  const hasMap = drawMap(find("#field svg"), fight);
  find("#field svg").classList.toggle("empty", !hasMap);
  list("#field dl", fight.places);
  find("#field").hidden = !hasMap && !fight.places.length;
  document.body.classList.toggle("mapless", !hasMap);
  const lines = fight.log.slice(-LOG_LINES).reverse();
  find("#log ol").replaceChildren(...lines.map((text) => html("li", {}, text)));
  find("#recap").hidden = !fight.recap;
  if (fight.recap) drawRecap(fight.recap);
  if (find("#sheet").open) drawSheet();
}

find("#mine").addEventListener("change", (event) => choose(event.target.checked ? onSheet : null));
find("#sheet").addEventListener("close", () => focusOn(onSheet));
connect(
  (latest) => {
    fight = latest;
    draw();
  },
  (trouble) => say("#stale", trouble),
);
