// An oxlint rule: text that looks like words for a player must be an argument of gettext, ngettext or pgettext.

const MARKERS = ["gettext", "ngettext", "pgettext"];
// These take selectors or lists of classes, which can look like words.
const TAKES_A_SELECTOR = /^(querySelector(All)?|closest|matches|matchMedia|supports|Error)$/;
const CLASS_ARGUMENT = { element: 1, link: 1, challengeLink: 1, button: 0 };
const NOT_WORDS = /^(Deleted player|Key|Slash|Enter|Escape|Page-Language|Idempotency-Key|not all)$/;
const WORDS = /(^|[\s.])[A-Z][a-z]+\b|\b[a-z]{2,},? [a-z]{2,}\b/;
// From this argument on, these show their strings, so even one word must be marked.
const FIRST_SHOWN_ARGUMENT = { element: 2, link: 2, nameElement: 1, linkedName: 1, setText: 1, toast: 0, announce: 0 };

function isShown(node) {
  const { parent } = node;
  if (parent.type === "ConditionalExpression" && parent.test !== node) return isShown(parent);
  return parent.type === "CallExpression" && parent.arguments.indexOf(node) >= FIRST_SHOWN_ARGUMENT[parent.callee.name];
}

function isExempt(node) {
  const { parent } = node;
  if (parent.type === "ConditionalExpression" || parent.type === "TemplateLiteral") return isExempt(parent);
  if (parent.type === "Property") return parent.key.name === "class";
  if (parent.type !== "CallExpression" && parent.type !== "NewExpression") return false;
  const name = parent.callee.name ?? parent.callee.property?.name;
  const isMarked = MARKERS.includes(name) && node.type === "Literal" && parent.arguments.includes(node);
  return isMarked || TAKES_A_SELECTOR.test(name) || parent.arguments[CLASS_ARGUMENT[name]] === node;
}

const rule = {
  create(context) {
    const check = (node, text) => {
      const words = text.replace(/<[^>]*>/g, "");
      const isText = WORDS.test(words) || (/[a-z]{2}/.test(words) && isShown(node));
      if (isText && !NOT_WORDS.test(text) && !isExempt(node)) context.report({ node, message: `Mark this for translation: ${text}` });
    };
    return {
      Literal: (node) => typeof node.value === "string" && check(node, node.value),
      TemplateLiteral: (node) => check(node, node.quasis.map(({ value }) => value.cooked).join("0")),
    };
  },
};

export default { meta: { name: "languages" }, rules: { "no-unmarked-text": rule } };
