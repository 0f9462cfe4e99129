// A seat's controls: its question, or its actions narrowed by one choice after another.

import { post } from "./connection.js";
import { fill, find, html, onTap } from "./dom.js";

let me = null;
let action = null; // the one being narrowed
let picks = []; // each { index, label } chosen for it so far
let square = null; // the label of a square that has been tapped, but not yet confirmed
let refusal = "";
let isSending = false;
let showSquares = () => {};

function button(label, detail, act, look = "") {
  const node = html("button", { class: look, type: "button" }, html("b", {}, label), detail && html("small", {}, detail));
  return onTap(node, act);
}

function startOver() {
  [action, picks, square] = [null, [], null];
}

async function send(line) {
  if (isSending) return;
  [isSending, refusal] = [true, ""];
  find("#seat").classList.add("sending");
  const answer = await post("do", { line, step: me.step });
  isSending = false;
  find("#seat").classList.remove("sending");
  if (answer.ok) return;
  refusal = answer.reason;
  startOver();
  draw();
}

// The question

function diceForm({ text, sides }) {
  const field = (label) => html("input", { inputmode: "numeric", pattern: "[0-9]+", required: "", maxlength: 4, autocomplete: "off", placeholder: label, "aria-label": label });
  const fields = sides.length ? sides.map((count) => field(`d${count}`)) : [field("total")];
  const form = html("form", {}, html("p", {}, text), html("div", { class: "dice" }, ...fields, html("button", { class: "strong" }, "Send")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(fields.map((input) => input.value).join(","));
  });
  return form;
}

function questionParts({ prompt, options, dice, so_far: soFar }) {
  const answers = options.map(({ line, label, detail }) => button(label, detail, () => send(line)));
  return [
    soFar.length > 0 && html("ol", { class: "so-far" }, ...soFar.map((text) => html("li", {}, text))),
    html("h2", {}, prompt),
    dice && diceForm(dice),
    html("div", { class: "choices" }, ...answers),
  ];
}

// The actions

const waysLeft = () => action.ways.filter((way) => picks.every(({ index, label }) => way.picks[index].label === label));

// Returns the first choice still to be made, with its options. A target is always asked for.
function nextChoice() {
  const ways = waysLeft();
  for (let index = 0; index < action.prompts.length; index++) {
    const options = [...new Map(ways.map((way) => [way.picks[index].label, way.picks[index]])).values()];
    const isOpen = options.length > 1 || options[0].is_someone || options[0].square;
    if (isOpen && !picks.some((pick) => pick.index === index)) return { index, options };
  }
  return null;
}

function goOn(chosen, chosenPicks) {
  [action, picks, square, refusal] = [chosen, chosenPicks, null, ""];
  if (action === null || nextChoice()) return draw();
  const [way] = waysLeft();
  picks = picks.slice(0, -1);
  if (!nextChoice()) startOver();
  send(way.line);
}

function menuParts() {
  const groups = [...new Set(me.actions.map(({ group }) => group))].sort((a, b) => (b === "") - (a === ""));
  return groups.flatMap((group) => {
    const buttons = me.actions.filter((it) => it.group === group).map((it) => {
      const only = it.ways.length === 1 && group ? it.ways[0].picks.map(({ label }) => label).filter(Boolean) : [];
      return button(it.name, [...only, it.cost].filter(Boolean).join(" · "), () => goOn(it, []), group ? "" : "strong");
    });
    return [group && html("h3", {}, group), html("div", { class: "choices" }, ...buttons)];
  });
}

function choiceParts({ index, options }) {
  const choose = (label) => goOn(action, [...picks, { index, label }]);
  const back = () => (picks.length ? goOn(action, picks.slice(0, -1)) : goOn(null, []));
  const squares = options.filter((option) => option.square);
  const named = options.filter((option) => !option.square);
  const tap = (label) => {
    square = label;
    draw();
  };
  const caught = (squares.find(({ label }) => label === square) || {}).catches;
  // The button is there from the start, so that the map does not move under a finger.
  const confirm = square ? button("Here", caught ? `Catches ${caught}` : square, () => choose(square), "strong") : button("Where?", "Tap a square", () => {});
  if (squares.length) showSquares({ squares, chosen: square, tap });
  return [
    html("div", { class: "top" }, html("h2", {}, [action.name, ...picks.map(({ label }) => label)].filter(Boolean).join(" · ")), button("Back", "", back)),
    !squares.length && action.summary && html("p", { class: "summary" }, action.summary),
    !squares.length && html("h3", {}, action.prompts[index]),
    html(
      "div",
      { class: "choices" },
      squares.length > 0 && confirm,
      ...named.map(({ label, detail }) => button(label || "None", detail, () => choose(label))),
    ),
  ];
}

function draw() {
  showSquares(null);
  const parts = me.question ? questionParts(me.question) : action ? choiceParts(nextChoice()) : menuParts();
  const notice = refusal || me.notice || (parts.length ? "" : `You play ${me.name}. There is nothing for you to do yet.`);
  fill(find("#seat"), [notice && html("p", { class: refusal ? "refusal" : "summary", role: "status" }, notice), ...parts]);
  if (parts.length) find("main").scrollTop = 0;
}

// `onSquares` is given the squares that may be tapped, or null.
export function drawSeat(latest, onSquares) {
  const before = me;
  find("#seat").hidden = !("step" in latest);
  if (find("#seat").hidden) return;
  [me, showSquares] = [latest, onSquares];
  // Anything half chosen or half typed is kept, unless what they may do has changed.
  if (before && before.step === me.step && (action || me.question || before.notice === me.notice)) return;
  refusal = "";
  startOver();
  draw();
}
