// Runs first on every page. It uses only old JavaScript, so that it can tell an old browser that it is unsupported.

(function () {
  /** @param {string} id */
  function reveal(id) {
    var notice = document.getElementById(id);
    if (notice) notice.hidden = false;
  }

  var isRecent = "structuredClone" in window && "HTMLDialogElement" in window && "at" in [] && CSS.supports("selector(:has(*))");
  if (!isRecent) reveal("old-browser");

  addEventListener("error", function (event) {
    var isOurs = event.target instanceof HTMLScriptElement || /\/static\/(\w+\/)?frontend\//.test(event.filename);
    if (isOurs && isRecent) reveal("broken-page");
  }, true);

  // Ignore the second click of a double click, because the first may have put another control under the pointer.
  // If the first replaced the whole view, allow for a slower second tap than browsers do.
  var SLOW_TAP_MS = 700, SAME_SPOT_PX = 24;
  var lastClick = { x: 0, y: 0, at: -Infinity, changedView: false };
  addEventListener("view-changed", function () {
    lastClick.changedView = true;
  });
  addEventListener("click", function (event) {
    var isSameSpot = Math.hypot(event.clientX - lastClick.x, event.clientY - lastClick.y) < SAME_SPOT_PX;
    var isSlowSecondTap = event.detail > 0 && lastClick.changedView && isSameSpot && event.timeStamp - lastClick.at < SLOW_TAP_MS;
    lastClick = { x: event.clientX, y: event.clientY, at: event.timeStamp, changedView: false };
    var control = event.target instanceof Element && event.target.closest("a, button");
    if ((event.detail < 2 && !isSlowSecondTap) || !control || control.matches("[data-repeats], [data-pile]")) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  // Stop a form from being submitted twice. No event reports that the visitor has cancelled a submission,
  // so allow another after a while, and when Back returns to the page.
  var RESEND_AFTER_MS = 15000;
  addEventListener("submit", function (event) {
    var form = event.target;
    if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") return;
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    setTimeout(release, RESEND_AFTER_MS, form);
  });
  addEventListener("pageshow", function (event) {
    if (event.persisted) document.querySelectorAll("form[aria-busy]").forEach(release);
  });

  // navigation/views.js adds history entries without a page load. Back or Forward to one of them changes
  // only the address, so load its page. Any page needs this, since a reloaded entry may be an error page.
  document.documentElement.dataset.path = location.pathname;
  addEventListener("popstate", function () {
    if (location.pathname !== document.documentElement.dataset.path) location.reload();
  });

  /** @param {Element} form */
  function release(form) {
    form.removeAttribute("aria-busy");
  }
})();
