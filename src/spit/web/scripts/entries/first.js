// This script is inlined into every page, so it runs before the first paint and cannot be blocked.
// It sets the chosen look, and notices when the browser is too old or the other scripts fail to
// load. It must run in any browser, and the bundler cannot turn `const` into `var`.
/* eslint-disable no-var */
(function () {
  var root = document.documentElement;

  // The newest things that the game needs. With these come all the styles that it uses.
  if (!("HTMLDialogElement" in window && "structuredClone" in window && "findLast" in [])) {
    return root.setAttribute("data-too-old", "");
  }

  /** @param {Record<string, unknown>} chosen */
  function applyLook(chosen) {
    /** @param {string} query */
    var device = (query) => matchMedia(query).matches;
    var light =
      chosen.theme === "light" ||
      (chosen.theme === "device" && device("(prefers-color-scheme: light)"));
    var high =
      chosen.contrast === "high" ||
      (chosen.contrast !== "normal" && device("(prefers-contrast: more)"));
    var still =
      chosen.motion === "reduced" ||
      (chosen.motion !== "full" && device("(prefers-reduced-motion: reduce)"));
    root.dataset.theme = light ? "light" : "dark";
    root.dataset.contrast = high ? "high" : "normal";
    root.dataset.motion = still ? "reduced" : "full";
    root.dataset.fourColours = String(chosen.fourColours === true);
    root.dataset.leftHanded = String(chosen.leftHanded === true);
    root.dataset.dealAtOnce = String(chosen.dealAtOnce === true);
    root.dataset.back = String(chosen.back || "");
    root.dataset.felt = String(chosen.felt || "");
    // Only a player who has earned another look fetches the styles for it.
    if ((chosen.back || chosen.felt) && root.dataset.looks) {
      var styles = Object.assign(document.createElement("link"), {
        rel: "stylesheet",
        href: root.dataset.looks,
      });
      document.head.append(styles);
      root.dataset.looks = "";
    }
  }

  try {
    applyLook(JSON.parse(localStorage.getItem("spit.settings") || "{}"));
  } catch {
    applyLook({});
  }
  addEventListener("spit:settings", (event) =>
    applyLook(/** @type {CustomEvent} */ (event).detail),
  );

  /**
   * Shows the failure panel and tells the host, if one of our scripts fails before it is ready.
   * @param {Event} event
   */
  function noticeFailure(event) {
    var script = event.target instanceof HTMLScriptElement ? event.target : null;
    var error = event instanceof ErrorEvent ? event : null;
    var thrown = error && error.filename.startsWith(origin) && error.filename.includes("/static/");
    var ours = thrown || (script !== null && script.hasAttribute("data-essential"));
    if (!ours || root.dataset.scripts) return;
    root.dataset.scripts = "failed";
    if ("static" in root.dataset) return;
    var body = error
      ? `${error.message} at ${error.filename}:${error.lineno}:${error.colno}`
      : `Could not load ${script && script.src}.`;
    fetch("/report/failure", { method: "POST", body }).catch(() => {});
  }
  addEventListener("error", noticeFailure, true);
})();
