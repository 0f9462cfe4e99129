// A hero's sheet, from which a player can also ask for that hero's seat.

import { post } from "./connection.js";
import { find, list, onTap, say } from "./dom.js";
import { recall, remember } from "./memory.js";
import { details, focusOn, health } from "./people.js";

let open = ""; // the name of the hero whose sheet it is

export function openSheet(name, news) {
  open = name;
  drawSheet(news);
  find("#close").focus();
}

function close() {
  find("#sheet").hidden = true;
  focusOn(open);
  open = "";
}

export function drawSheet({ fight, page, me }) {
  const who = fight.combatants.find(({ name, sheet }) => name === open && sheet);
  find("#sheet").hidden = !who;
  if (!who) return;
  const hasASeat = "step" in me;
  const now = details(who, fight)
    .map((detail) => detail.textContent)
    .filter((text) => !who.sheet.some((row) => row.join(" ") === text));
  say("#sheet-name", who.name);
  say("#ask", page.takes_knocks && !hasASeat ? `Play ${who.name} from this phone` : "");
  find("#mine").checked = recall("me") === who.name;
  find("#sheet label").hidden = hasASeat;
  list("#sheet-rows", [["Now", [`HP ${health(who)}`, ...now].join(", ")], ...who.sheet]);
  say("#sheet h3", hasASeat || !who.can.length ? "" : "What they can do");
  list("#sheet-actions", hasASeat ? [] : who.can);
}

async function isStillOurs(address, name) {
  const response = address && (await fetch(`${address}me.json`).catch(() => null));
  return Boolean(response) && response.ok && (await response.json()).name === name;
}

async function askForTheSeat() {
  const name = open;
  if (await isStillOurs(recall("seat"), name)) return location.replace(recall("seat"));
  const code = 10 + Math.floor(Math.random() * 90);
  find("#ask").disabled = true;
  say("#asking", `Tell the GM that your phone shows ${code}.`);
  const answer = await post("knock", { hero: name, code });
  find("#ask").disabled = false;
  if (!answer.ok) return say("#asking", answer.reason);
  remember("seat", answer.address);
  location.replace(answer.address);
}

export function setUpSheet(onChoosing) {
  onTap(find("#close"), close);
  onTap(find("#ask"), askForTheSeat);
  document.addEventListener("keydown", (event) => event.key === "Escape" && open && close());
  find("#mine").addEventListener("change", (event) => {
    remember("me", event.target.checked ? open : "");
    onChoosing();
  });
}
