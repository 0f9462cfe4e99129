// Draws the news that the server sends.

import { connect } from "./connection.js";
import { fill, find, html, list, say } from "./dom.js";
import { fit } from "./fit.js";
import { drawMap } from "./map.js";
import { recall } from "./memory.js";
import { details, drawOrder, health } from "./people.js";
import { drawSeat } from "./seat.js";
import { drawSheet, openSheet, setUpSheet } from "./sheet.js";

let news = null;
let choosing = null; // the squares that a seat may tap
let isOutOfTouch = false;

const myName = () => news.me.name || recall("me");

// While someone unseen acts, the fight names a stand-in. Only that hero's own phone knows better.
function whoseTurn() {
  const { fight, me } = news;
  if (!fight.has_turns) return { up: null, next: null };
  const isAStandIn = fight.active !== null && fight.active === myName() && !me.is_up;
  return isAStandIn ? { up: null, next: fight.active } : { up: fight.active, next: fight.next };
}

function callToTheirPlayer(turn) {
  const name = myName();
  if (!name || isOutOfTouch) return "";
  if (news.me.is_up) return `Your turn, ${name}`;
  if (news.me.question) return `A question for you, ${name}`;
  return name === turn.next ? `You are next, ${name}` : "";
}

function drawCall() {
  const call = callToTheirPlayer(whoseTurn());
  const mayVibrate = navigator.vibrate && navigator.userActivation && navigator.userActivation.hasBeenActive;
  if (call && call !== find("#yours").textContent && mayVibrate) navigator.vibrate(200);
  say("#yours", call);
  document.title = call || news.fight.name;
}

function drawHeader(fight, turn) {
  const playing = fight.has_turns ? "…" : "Any hero may move";
  say("#up", fight.ended ? "The fight is over" : turn.up || (fight.round ? playing : "Get ready"));
  say("#next", turn.next ? `Next: ${turn.next}` : "");
  say("#title", `${fight.name} · ${fight.time}`);
  fill(find("#clocks"), fight.clock_faces.map((text) => html("li", {}, text)));
  const goals = fight.ended ? [] : fight.goal_lines;
  fill(find("#goals"), goals.map(({ text, state }) => html("li", { class: state }, text)));
}

// A player's own figures stay in view while they choose.
function drawOwn({ fight, me }) {
  const who = fight.combatants.find(({ name }) => name === me.name);
  const figures = who ? [`HP ${health(who)}`, ...details(who, fight).map((it) => it.textContent)] : [];
  say("#own", [...figures, me.left && `${me.left} left`].filter(Boolean).join(" · "));
}

function drawRecap({ results, rounds, fell, taken, dice }) {
  const wounds = Object.entries(taken).map(([name, amount]) => `${name} ${amount}`);
  const outcome = results.flatMap(({ heading, goals }) => [
    html("li", { class: "heading" }, heading),
    ...goals.map((text) => html("li", {}, text)),
  ]);
  fill(find("#recap ul"), outcome);
  list("#recap dl", [
    ["It took", rounds],
    ["Fell", fell.join(", ") || "nobody"],
    ["Damage taken", wounds.join(", ") || "none"],
    ...dice.map((text, index) => [index ? "" : "Your dice", text]),
  ]);
}

function drawField() {
  const { fight } = news;
  const hasMap = drawMap(fight, whoseTurn().up, choosing);
  list("#field dl", fight.places);
  find("#field").hidden = !hasMap && !fight.places.length;
  document.body.classList.toggle("mapless", !hasMap);
}

function drawLog(turns) {
  const lines = (turn) => turn.map(({ kind, text }) => html("li", { class: kind }, text));
  fill(find("#turns"), turns.map((turn) => html("ol", {}, ...lines(turn))));
  const latest = fill(find("#latest"), lines(turns.slice(-3).flat()));
  latest.scrollTop = latest.scrollHeight;
}

function draw() {
  const { fight } = news;
  const turn = whoseTurn();
  drawCall();
  drawHeader(fight, turn);
  drawOwn(news);
  drawOrder(fight, turn, (name) => openSheet(name, news));
  drawSeat(news.me, (squares) => {
    choosing = squares;
    drawField();
  });
  drawField();
  find("#recap").hidden = !fight.recap;
  document.body.classList.toggle("ended", Boolean(fight.recap));
  document.body.classList.toggle("seated", "step" in news.me);
  if (fight.recap) drawRecap(fight.recap);
  drawLog(fight.turns);
  drawSheet(news);
  fit();
}

function showTrouble(trouble) {
  say("#stale", trouble);
  isOutOfTouch = Boolean(trouble);
  document.body.classList.toggle("out-of-touch", isOutOfTouch);
  if (news) draw();
}

function showNews(latest) {
  news = latest;
  showTrouble(news.page.trouble);
}

find("#too-old").remove();
window.addEventListener("resize", () => news && draw());
setUpSheet(connect(() => ({ me: recall("me") }), showNews, showTrouble));
