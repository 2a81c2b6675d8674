// What tests/frontend/test_languages.py looks for on a page.

window.pageFaults = {
  /** Every text that a player can see or hear, even later, except names and whatever is marked as English. */
  texts() {
    const isExempt = (element) => element.closest('[translate="no"], [lang="en"], code, script, noscript, .sprite');
    const found = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) if (!isExempt(walker.currentNode.parentElement)) found.push(walker.currentNode.data);
    for (const name of ["aria-label", "placeholder", "alt", "title"]) {
      for (const element of document.querySelectorAll(`[${name}]`)) if (!isExempt(element)) found.push(element.getAttribute(name));
    }
    for (const meta of document.querySelectorAll('meta[name="description"], meta[property="og:title"]')) found.push(meta.content);
    return document.querySelector('main[lang="en"]') ? found : [...found, document.title];
  },

  /** The visible texts that run off the screen or out of their button, or that a box cuts off. Names may be cut. */
  clipped() {
    const found = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const [node, range] = [walker.currentNode, document.createRange()];
      const parent = node.parentElement;
      if (!node.data.trim() || !parent.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
      if (parent.closest('.unseen, .projector thead, [translate="no"], main[lang="en"], svg, select')) continue;
      range.selectNodeContents(node);
      const text = range.getBoundingClientRect();
      const slack = parseFloat(getComputedStyle(parent).fontSize) / 3; // a font's box is taller than its letters
      const isOutside = (box) => text.left < box.left - 1 || text.right > box.right + 1 || text.top < box.top - slack || text.bottom > box.bottom + slack;
      let isClipped = text.left < -1 || text.right > document.documentElement.clientWidth + 1;
      for (let box = parent; box !== document.body && !isClipped; box = box.parentElement) {
        const { overflowX, overflowY } = getComputedStyle(box);
        if (/auto|scroll/.test(overflowX + overflowY)) break;
        isClipped = (/hidden|clip/.test(overflowX + overflowY) || box.matches("button:not(.pile), .button, .status")) && isOutside(box.getBoundingClientRect());
      }
      if (text.width && isClipped) found.push(`${parent.closest("[id]")?.id ?? parent.className}: ${node.data.trim().slice(0, 40)}`);
    }
    return found;
  },

  /** The elements that make the page wider than the screen. */
  tooWide() {
    const { scrollWidth, clientWidth } = document.documentElement;
    const sticksOut = (element) => element.getBoundingClientRect().left < -1 || element.getBoundingClientRect().right > clientWidth + 1;
    const widest = [...document.querySelectorAll("body *:not(svg *)")].filter((each) => sticksOut(each) && ![...each.children].some(sticksOut));
    return scrollWidth > clientWidth ? [widest.slice(0, 3).map((each) => each.id || each.className || each.tagName).join(", ")] : [];
  },

  /** Whatever must run from left to right, but does not. */
  mirrored() {
    const left = (element) => element.getBoundingClientRect().left;
    const boards = [...document.querySelectorAll(".board")].filter((board) => board.checkVisibility() && board.querySelector("[data-card]"));
    const piles = boards.filter((board) => left(board.querySelector('[data-pile="t1"]')) > left(board.querySelector('[data-pile="t2"]')));
    const timed = [...document.querySelectorAll(".board, .chart, #scrub, .transport")].filter((each) => getComputedStyle(each).direction !== "ltr");
    return [...piles, ...timed].map((each) => each.id || each.className);
  },
};
