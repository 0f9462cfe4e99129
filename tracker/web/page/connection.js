// Keeps the page in touch with the server, which answers within two seconds even with no news.
// A stream would be simpler, but six open tabs would then use up the browser's connections.

const SILENCE_MS = 5000;
const LEAST_GAP_MS = 250;
const RETRY_MS = 1000;
const PATIENCE_MS = 30000;
const LOST = "Out of touch with the GM's computer, so this may be old. Trying again…";
const LONG_LOST = `${LOST} If the GM has started again, ask for the new code.`;
const GONE = "This address is no longer in use, so this is old. Ask the GM for the new code.";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// `query` gives what else to ask with. Returns a function that asks again at once.
export function connect(query, showNews, showTrouble) {
  let tag = "";
  let asking = null;
  let heardAt = Date.now();

  async function latest(signal) {
    const response = await fetch(`news?${new URLSearchParams({ ...query(), after: tag })}`, { signal });
    if (!response.ok && response.status !== 404) throw new Error(response.statusText);
    return { isGone: response.status === 404, news: response.status === 200 ? await response.json() : null };
  }

  async function follow() {
    if (asking) asking.abort();
    const own = (asking = new AbortController());
    const askedAt = Date.now();
    const timer = setTimeout(() => own.abort(), SILENCE_MS);
    const answer = await latest(own.signal).catch(() => null);
    clearTimeout(timer);
    if (own !== asking) return;
    if (answer === null) {
      tag = "";
      showTrouble(Date.now() - heardAt > PATIENCE_MS ? LONG_LOST : LOST);
      await pause(RETRY_MS);
    } else if (answer.isGone) {
      tag = "";
      return showTrouble(GONE);
    } else if (answer.news) {
      heardAt = Date.now();
      tag = answer.news.tag;
      showNews(answer.news);
    } else {
      heardAt = Date.now();
      await pause(askedAt + LEAST_GAP_MS - heardAt);
    }
    if (own === asking) follow();
  }

  // A phone that has slept may hold a connection that is long dead.
  document.addEventListener("visibilitychange", () => document.hidden || follow());
  follow();
  return () => {
    tag = "";
    follow();
  };
}

// Returns the server's answer, which has `ok`, and a `reason` if that is false.
export async function post(name, body) {
  const headers = { "Content-Type": "application/json" };
  try {
    const response = await fetch(name, { method: "POST", headers, body: JSON.stringify(body) });
    return response.status === 404 ? { ok: false, reason: GONE } : await response.json();
  } catch {
    return { ok: false, reason: "That may not have reached the GM's computer. Look before you try again." };
  }
}
