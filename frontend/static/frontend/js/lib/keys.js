// What a key means, on any keyboard layout.

/**
 * A Latin letter is itself, wherever it sits. Any other key is the letter or digit that has its
 * place on a US keyboard.
 * @param {KeyboardEvent} event
 */
export function normalizedKey({ key, code, shiftKey }) {
  if (/^[a-z?]$/i.test(key)) return key.toLowerCase();
  if (code === "Slash" && shiftKey) return "?";
  return /^(?:Key|Digit|Numpad)(.)$/.exec(code)?.[1].toLowerCase() ?? key;
}
