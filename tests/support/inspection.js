/* global axe */

function settle() {
  for (const animation of document.getAnimations()) animation.finish();
}

function shown(selector) {
  return [...document.querySelectorAll(selector)].filter((element) =>
    element.checkVisibility({ visibilityProperty: true }),
  );
}

window.accessibilityFaults = async () => {
  settle();
  const { violations } = await axe.run({
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
  });
  return violations.map((fault) => [
    fault.id,
    fault.nodes.map((node) => node.html + node.failureSummary),
  ]);
};

const CONTROLS = `button, summary, select, textarea, input.field, label:has(input),
  a.button, a.tile, a.pill, .small-pages a, header a`;

/** Whether it's in a call, the top dialog, an open menu, or else the page less a covered board. */
function inFront(element) {
  const front = shown("dialog[open], .menu[open] ul").at(-1);
  if (shown("#call").length) return Boolean(element.closest("#call"));
  if (front) return front.contains(element);
  if (shown(".failure").length) return Boolean(element.closest(".failure, .bar"));
  return !(element.closest(".board") && shown(".panel").length);
}

function* ancestors(element) {
  for (let each = element; each && each !== document.body; each = each.parentElement) {
    yield [each, getComputedStyle(each)];
    if (each.matches("dialog")) return;
  }
}

function isOnlyForScreenReaders(element) {
  return [...ancestors(element)].some(
    ([, style]) => style.clipPath === "inset(50%)" || style.opacity === "0",
  );
}

/** Each line of text that can be seen, as the box of its letters. */
function lines() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    const [node, element] = [walker.currentNode, walker.currentNode.parentElement];
    if (!node.data.trim() || !element.checkVisibility({ visibilityProperty: true })) continue;
    if (!inFront(element) || isOnlyForScreenReaders(element)) continue;
    const range = document.createRange();
    range.selectNode(node);
    const half = 0.38 * parseFloat(getComputedStyle(element).fontSize);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const middle = (top + bottom) / 2;
      const box = { left, right, top: middle - half, bottom: middle + half };
      if (right > left) found.push({ element, box, isText: true });
    }
  }
  return found;
}

/** Cuts a thing's box to what its ancestors show, and notes if that loses what no scroll brings. */
function inView(thing) {
  const box = { ...thing.box };
  let [isClipped, scrolls, slides, isShortened] = [false, false, false, false];
  function cutTo(frame) {
    isClipped ||=
      !slides && !isShortened && (box.left < frame.left - 1 || box.right > frame.right + 1);
    isClipped ||=
      !scrolls && !isShortened && (box.top < frame.top - 1 || box.bottom > frame.bottom + 1);
    for (const side of ["left", "top"]) box[side] = Math.max(box[side], frame[side]);
    for (const side of ["right", "bottom"]) box[side] = Math.min(box[side], frame[side]);
  }
  for (const [each, style] of ancestors(
    thing.isText ? thing.element : thing.element.parentElement,
  )) {
    const isName = style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";
    isShortened ||= isName && each.matches("bdi");
    slides ||= each.matches(".friend-row"); // nothing else may scroll sideways
    scrolls ||= style.overflowY === "auto";
    const holdsItsText =
      each.matches(".button, .tile, .choices label, .status, .bar") &&
      !each.querySelector(".menu[open]");
    if (style.overflowX !== "visible" || holdsItsText) cutTo(each.getBoundingClientRect());
  }
  scrolls ||= !document.body.matches(".table-page");
  cutTo({ left: 0, top: 0, right: document.documentElement.clientWidth, bottom: innerHeight });
  return { ...thing, box, isClipped };
}

function overlap(one, other) {
  const [a, b] = [one.box, other.box];
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  if (across < 2 || Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) < 2) return false;
  if (one.element === other.element) return false;
  const pair = [one, other];
  if (pair.some((each, at) => !each.isText && each.element.contains(pair[1 - at].element))) {
    return false;
  }
  const count = (selector) => pair.filter(({ element }) => element.closest(selector)).length;
  // A bubble is meant to lie on a name, the countdown on the piles, and a sticky button on a page.
  if (count(".bubble") && !count(".slot")) return false;
  return !(count(".countdown") && count(".pile")) && count(".way-back, .save") !== 1;
}

function nameOf({ tagName, id, classList, textContent }) {
  return [tagName, id, classList, textContent.trim().slice(0, 30)].join(" ").replace(/\s+/g, " ");
}

window.layoutFaults = () => {
  settle();
  const root = document.documentElement;
  const faults = [];
  const note = (fault, ...elements) => faults.push(`${fault}: ${elements.map(nameOf).join(" | ")}`);
  const mayScroll = !document.body.matches(".table-page");
  if (!mayScroll && root.scrollHeight > innerHeight) faults.push("the page scrolls");
  for (const element of [root, ...shown("dialog, .panel, .sheet-body, .verdict, .notes")]) {
    if (element.scrollWidth > element.clientWidth + 1) note("scrolls sideways", element);
  }

  const solid = shown(`${CONTROLS}, .slot, .face, .fan, #invite-picture`).filter(inFront);
  const boxes = solid.map((element) => ({
    element,
    box: element.getBoundingClientRect().toJSON(),
  }));
  for (const { element, box } of boxes) {
    const isTarget = element.matches(CONTROLS) && !element.closest("[inert]");
    if (isTarget && Math.min(box.width, box.height) < 43.9) note("too small", element);
  }
  // The target of a link in a line of text reaches over the lines around it, and the
  // opponent's lies over their face and name.
  const text = lines();
  const things = [
    ...text,
    ...boxes.filter(({ element }) => !element.matches(".link, .me, .about-opponent")),
  ].map(inView);
  things.forEach((thing, at) => {
    if (thing.isClipped) note("clipped", thing.element);
    for (const other of things.slice(at + 1)) {
      if (overlap(thing, other)) note("overlap", thing.element, other.element);
    }
  });

  for (const { element } of text) {
    const { lineHeight, fontSize, letterSpacing } = getComputedStyle(element);
    const isCramped =
      parseFloat(lineHeight) < 1.55 * parseFloat(fontSize) || letterSpacing !== "normal";
    if (isCramped && /\p{Script=Devanagari}/u.test(element.textContent)) {
      note("cramped Hindi", element);
    }
  }
  return [...new Set(faults)];
};

/** The yellow buttons that cannot be seen without a scroll. */
window.buttonsOutOfView = () =>
  shown(".table-page .button:not(.quiet)")
    .filter(inFront)
    .filter((element) => {
      const whole = element.getBoundingClientRect().toJSON();
      const { box } = inView({ element, box: whole });
      return !element.closest(".sheet-body, .failure") && box.bottom - box.top < whole.height - 2;
    })
    .map((element) => `out of view: ${nameOf(element)}`);
