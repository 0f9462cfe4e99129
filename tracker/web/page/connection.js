// Keeps the page in touch with the server, which speaks at least every two seconds.

const SILENCE_MS = 5000;
const RETRY_MS = 1000;
const LOST = "Out of touch with the GM's computer, so this may be old. Trying again…";
const UNREADABLE = "Waiting for the GM's save, so this may be old.";

export function connect(showFight, showTrouble) {
  let source, timer;

  function reopenIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      showTrouble(LOST);
      open();
    }, delay);
  }

  function open() {
    source?.close();
    source = new EventSource("events");
    reopenIn(SILENCE_MS);
    source.addEventListener("fight", (event) => showFight(JSON.parse(event.data)));
    source.addEventListener("status", (event) => {
      showTrouble(event.data === "stale" ? UNREADABLE : "");
      reopenIn(SILENCE_MS);
    });
    source.addEventListener("error", () => {
      source.close();
      showTrouble(LOST);
      reopenIn(RETRY_MS);
    });
  }

  // A phone that has slept may hold a connection that is long dead.
  document.addEventListener("visibilitychange", () => document.hidden || open());
  open();
}
