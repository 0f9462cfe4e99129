// The turn order, with everyone whom the players know of.

import { capitalised, fill, find, html, onTap, say } from "./dom.js";

const LEFT_OUT_AT_ZERO = ["hold", "cover"];
const ROWS_IN_A_COLUMN = 22;

export const isOurs = (who) => who.pc || who.side === "party";
export const isOut = (who) => ["down", "fled", "yielded"].includes(who.health);

export function health(who) {
  if (who.hp === null || (isOut(who) && who.health !== "down")) return who.health || "";
  return who.max_hp === null ? `${who.hp}` : `${who.hp}/${who.max_hp}`;
}

export function details(who, fight) {
  const values = Object.entries(who.values)
    .filter(([name, value]) => value || (value === 0 && !LEFT_OUT_AT_ZERO.includes(name)))
    .map(([name, value]) => html("span", {}, `${capitalised(name === "cover" ? fight.cover_name : name)} ${value}`));
  const statuses = who.statuses.filter(({ name }) => name !== health(who));
  return [...values, ...statuses.map(({ name }) => html("span", { class: "status" }, name))];
}

function bar({ hp, max_hp: most }) {
  const look = hp > most / 2 ? "" : hp > most / 4 ? "low" : "dire";
  return html("progress", { class: look, value: Math.max(0, hp), max: most, "aria-hidden": true });
}

function row(who, fight, turn, openSheet) {
  const place = who.name === turn.up ? "up" : who.name === turn.next ? "next" : "";
  const token = who.at ? fight.map.tokens[who.name] : "";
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
    html("span", { class: "details" }, ...details(who, fight)),
  ];
  const side = !who.takes_part ? "apart" : isOurs(who) ? "friend" : "foe";
  const card = html("span", { class: `card ${side} ${place} ${isOut(who) ? "out" : ""}` }, ...parts);
  if (!who.sheet) return html("li", {}, card);
  const button = html("button", { "data-name": who.name, "aria-controls": "sheet" }, card);
  return html("li", {}, onTap(button, () => openSheet(who.name)));
}

export function focusOn(name) {
  const button = [...document.querySelectorAll("#order button")].find((it) => it.dataset.name === name);
  if (button) button.focus();
}

export function drawOrder(fight, turn, openSheet) {
  const focused = document.activeElement && document.activeElement.dataset.name;
  const title = fight.has_turns ? "Turn order" : "Who is here";
  say("#order h2", fight.uses_morale ? `${title} · morale ${fight.morale}` : title);
  fill(find("#order ol"), fight.combatants.map((who) => row(who, fight, turn, openSheet)));
  document.body.style.setProperty("--columns", Math.ceil(fight.combatants.length / ROWS_IN_A_COLUMN) || 1);
  if (focused) focusOn(focused);
}
