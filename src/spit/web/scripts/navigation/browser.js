// The address bar and the Back button. No other script touches `history` or `location`.

/**
 * Each screen below a page's first has a step of its own in the tab's history, so that Back stays
 * on the page. Steps are all alike, and spare ones are left in place: going back over them by
 * script would cancel a link that the player taps meanwhile.
 */
let step = 0;
/** While Back is being answered, the step at which it was pressed. */
let pressedAt = 0;
let isReturning = false;
/** The address of the screen that is showing, which every step is given. */
let shown = "";

export function address() {
  return new URL(location.href);
}

/** @param {string | URL} url */
export function setAddress(url) {
  shown = new URL(url, location.href).href;
  if (shown !== location.href) history.replaceState(history.state, "", shown);
}

/** @param {string} url */
export function visit(url) {
  location.assign(url);
}

/**
 * Loads the page anew. Its place in the history, and its steps, stay as they are.
 * @param {string | URL} [url] another address to load it from
 */
export function reload(url) {
  if (url) setAddress(url);
  location.reload();
}

export function goBack() {
  history.back();
}

/** @param {() => void} onBack is called at each press of Back that stays on this page */
export function listenForBack(onBack) {
  step = history.state?.step ?? 0;
  history.replaceState({ step }, "");
  shown = location.href;
  addEventListener("popstate", ({ state }) => {
    // A link that differs only after its # has been opened in this tab.
    if (state?.step === undefined) return reload();
    const from = step;
    [step, isReturning] = [state.step, false];
    setAddress(shown);
    if (step >= from) return;
    pressedAt = from;
    onBack();
    pressedAt = 0;
  });
}

/**
 * Makes sure of so many steps before Back leaves the page. A step that Back has just taken is
 * walked again and not made anew, since browsers skip those that a page adds with no tap.
 * @param {number} wanted
 */
export function keepSteps(wanted) {
  if (isReturning || step >= wanted) return;
  isReturning = pressedAt > step;
  if (isReturning) history.go(pressedAt - step);
  else while (step < wanted) history.pushState({ step: ++step }, "");
}
