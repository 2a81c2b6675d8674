// Makes keyboard shortcuts work on any keyboard layout.

/**
 * Return the key that an event stands for. A Latin letter stands for itself, wherever the layout puts it.
 * Any other key stands for the letter or digit at its position on a US keyboard.
 * @param {KeyboardEvent} event
 */
export function normalizedKey({ key, code, shiftKey }) {
  if (/^[a-z?]$/i.test(key)) return key.toLowerCase();
  if (code === "Slash" && shiftKey) return "?";
  return /^(?:Key|Digit|Numpad)(.)$/.exec(code)?.[1].toLowerCase() ?? key;
}
