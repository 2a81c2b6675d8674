// Runs first on every page. It is written in old JavaScript, so that an old browser can be told.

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

  // By the second click of a double click, the first may have put another control under the pointer.
  addEventListener("click", function (event) {
    var control = event.target instanceof Element && event.target.closest("a, button");
    if (event.detail < 2 || !control || control.matches("[data-repeats], [data-pile]")) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
})();
