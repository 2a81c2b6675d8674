// Reads and writes JSON in the browser's storage, which may be turned off or full.

/** @typedef {"localStorage" | "sessionStorage"} Area  `sessionStorage` belongs to one tab. */

/**
 * @param {string} key
 * @param {Area} area
 */
export function readStored(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {object | null} value  Null removes the key.
 * @param {Area} area
 * @returns {boolean} Whether it worked.
 */
export function writeStored(key, value, area = "localStorage") {
  try {
    if (value) window[area].setItem(key, JSON.stringify(value));
    else window[area].removeItem(key);
    return true;
  } catch {
    return false;
  }
}
