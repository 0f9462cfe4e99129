// What this browser remembers. If it refuses to store anything, that lasts until the page closes.

const kept = {};

export function recall(key) {
  try {
    return key in kept ? kept[key] : localStorage.getItem(key) || "";
  } catch {
    return "";
  }
}

export function remember(key, value) {
  kept[key] = value;
  try {
    localStorage.setItem(key, value);
  } catch {}
}
