/* The faults in a page of text, or around a replay's table. */
window.fitFaults = () => {
  const faults = [];
  const name = (element) => `${element.tagName} ${element.textContent.trim().slice(0, 30)}`;
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (element) => element.checkVisibility() && !element.closest(".table, .unseen, .sprite"),
    );
  for (const details of document.querySelectorAll("main details")) details.open = true;

  for (const element of shown("main, main :not(svg *, option), footer *")) {
    const box = element.getBoundingClientRect();
    if (box.left < -0.5 || box.right > document.documentElement.clientWidth + 0.5) {
      faults.push(`off the screen: ${name(element)}`);
    }
    const isText = !element.matches("input, select, svg, .place, .upright, .picture");
    const hasSpilt = element.clientWidth && element.scrollWidth > element.clientWidth + 1;
    if (isText && hasSpilt && !element.querySelector(".save")) {
      faults.push(`spills: ${name(element)}`);
    }
  }

  const parts = shown("main :is(.button, .tool, .field, select, h1, h2, p, th, td, dd, output)");
  const boxes = parts.map((part) => part.getBoundingClientRect());
  parts.forEach((one, at) => {
    parts.slice(0, at).forEach((other, before) => {
      const [a, b] = [boxes[at], boxes[before]];
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      const mayOverlap = other.contains(one) || one.closest(".save") || other.closest(".save");
      if (across > 1 && down > 1 && !mayOverlap) faults.push(`${name(one)} on ${name(other)}`);
    });
  });

  if (shown(".button:not(.quiet)").length > 1) faults.push("more than one yellow button");
  return faults;
};
