// This script is inlined into every page, so it runs before the first paint and cannot be blocked.
// It sets the chosen look, and notices when the other scripts fail to load.
(function () {
  const root = document.documentElement;

  /** @param {Record<string, unknown>} chosen */
  function applyLook(chosen) {
    /** @param {string} query */
    const device = (query) => matchMedia(query).matches;
    const light =
      chosen.theme === "light" ||
      (chosen.theme === "device" && device("(prefers-color-scheme: light)"));
    const high =
      chosen.contrast === "high" ||
      (chosen.contrast !== "normal" && device("(prefers-contrast: more)"));
    const still =
      chosen.motion === "reduced" ||
      (chosen.motion !== "full" && device("(prefers-reduced-motion: reduce)"));
    root.dataset.theme = light ? "light" : "dark";
    root.dataset.contrast = high ? "high" : "normal";
    root.dataset.motion = still ? "reduced" : "full";
    root.dataset.fourColours = String(chosen.fourColours === true);
    root.dataset.leftHanded = String(chosen.leftHanded === true);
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
    const script = event.target instanceof HTMLScriptElement ? event.target : null;
    const thrown =
      event instanceof ErrorEvent &&
      event.filename.startsWith(location.origin) &&
      event.filename.includes("/static/");
    const ours = thrown || (script !== null && script.hasAttribute("data-essential"));
    if (!ours || root.dataset.scripts) return;
    root.dataset.scripts = "failed";
    if ("static" in root.dataset) return;
    const body = thrown
      ? `${event.message} at ${event.filename}:${event.lineno}:${event.colno}`
      : `Could not load ${script && script.src}.`;
    fetch("/report/failure", { method: "POST", body }).catch(() => {});
  }
  addEventListener("error", noticeFailure, true);
})();
