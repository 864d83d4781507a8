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

window.layoutFaults = () => {
  settle();
  const root = document.documentElement;
  const mayScroll = !document.body.classList.contains("table-page");
  const faults =
    root.scrollWidth > innerWidth || (!mayScroll && root.scrollHeight > innerHeight)
      ? ["the page scrolls"]
      : [];
  const check = (fault, selector, isFaulty) => {
    for (const element of shown(selector)) {
      if (!isFaulty(element, element.getBoundingClientRect())) continue;
      const { tagName, id, classList, textContent } = element;
      faults.push(`${fault}: ${tagName} ${id} ${classList} ${textContent.slice(0, 30)}`);
    }
  };
  check(
    "too small",
    "button, summary, label:has(input), header a",
    (element, box) => !element.closest("[inert]") && Math.min(box.width, box.height) < 43.9,
  );
  check(
    "off the screen",
    ".bar *, .slot, .covered, .who, .panel, .panel *, .status *, .banner, .terms",
    (element, box) =>
      !element.parentElement.closest(".menu ul") &&
      (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight),
  );
  check(
    "clipped",
    ".status, .boxed, .button",
    (element) => element.scrollHeight > element.clientHeight + 2,
  );
  check("cramped Hindi", "body *", (element) => {
    const isHindi = [...element.childNodes].some(
      (node) => node instanceof Text && /\p{Script=Devanagari}/u.test(node.data),
    );
    const { lineHeight, fontSize, letterSpacing } = getComputedStyle(element);
    return (
      isHindi &&
      (parseFloat(lineHeight) < 1.55 * parseFloat(fontSize) || letterSpacing !== "normal")
    );
  });
  return faults;
};
