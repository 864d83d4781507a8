// Finds what overlaps, is cut off or leaves the screen among the board's cards and texts.

const CARDS = ".slot, .covered, .edges, .pile .layers i, .pile.heap .card, .board kbd";
const TEXTS = `.banner, .remark, .deadline, .tally, #terms, #status, .lesson p, .rival-words,
  .who-text, .who-count`;
/** Rounding may cost this many pixels. */
const SLACK = 1.5;

function isShown(element) {
  const isVisible = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  return isVisible && element.getBoundingClientRect().height > 0;
}

function nameOf(element) {
  const { id, className, tagName, textContent } = element;
  return `${id || className || tagName} ${textContent.trim().slice(0, 12)}`;
}

function overlap(first, second) {
  const [a, b] = [first, second].map((element) => element.getBoundingClientRect());
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return Math.min(across, down) > SLACK;
}

/** The parts of one place lie on each other by design. */
function belongTogether(first, second) {
  const [one, other] = [first, second].map((element) => element.closest(".slot"));
  return one !== null && one === other;
}

function spills(element) {
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = element;
  return Math.max(scrollHeight - clientHeight, scrollWidth - clientWidth) > SLACK;
}

function isOutside(element, limits) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const past = [limits.left - left, limits.top - top, right - limits.right, bottom - limits.bottom];
  return Math.max(...past) > SLACK;
}

function faultsOfSheet(sheet) {
  const screen = document.documentElement.getBoundingClientRect();
  const rows = [...sheet.querySelectorAll(".sheet-head, .setting, .button")].filter(isShown);
  const body = sheet.querySelector(".sheet-body");
  return [
    ...(isOutside(sheet, screen) ? ["the dialog is off the screen"] : []),
    ...(body.scrollWidth > body.clientWidth ? ["the dialog scrolls sideways"] : []),
    ...rows.filter(spills).map((row) => `spills: ${nameOf(row)}`),
  ];
}

window.boardFaults = async () => {
  // Observers answer a change of size in the next frame, and what they change in the one after.
  for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
  for (const animation of document.getAnimations()) {
    if (!animation.effect.target.matches(".remark")) animation.finish();
  }
  const sheet = document.querySelector("dialog[open]");
  if (sheet) return faultsOfSheet(sheet);

  const table = document.querySelector("#table").getBoundingClientRect();
  const screen = document.documentElement.getBoundingClientRect();
  const all = [...document.querySelectorAll(`${CARDS}, ${TEXTS}, .who .face, .meter`)];
  const faults = new Set();
  all.filter(isShown).forEach((element, index, parts) => {
    const note = (fault) => faults.add(`${fault}: ${nameOf(element)}`);
    if (isOutside(element, element.closest("#table") ? table : screen)) note("cut off");
    if (element.matches(TEXTS) && spills(element)) note("spills");
    if (element.matches("button.slot") && element.offsetWidth < 44) note("too small");
    for (const other of parts.slice(index + 1)) {
      if (overlap(element, other) && !belongTogether(element, other)) note(`${nameOf(other)} on`);
    }
  });
  return [...faults];
};
