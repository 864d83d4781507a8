// Times what follows each tap on a stack, in ms from the touch's own timestamp.
window.watch = {
  samples: [],

  /** Until the frame in which the tapped card first moves has been painted. */
  paint() {
    onTap((stack, record) => {
      const card = topCardOf(stack);
      const before = card.getBoundingClientRect().top;
      inFirstFrame(() => Math.abs(card.getBoundingClientRect().top - before) > 1, record);
    });
  },

  /** Until the frame in which the card that it uncovers lies face up and flat has been painted. */
  uncovering() {
    onTap((stack, record) => {
      const played = stack.dataset.top;
      const isFlat = () => topCardOf(stack).getBoundingClientRect().width > stack.offsetWidth - 1;
      inFirstFrame(() => (stack.dataset.top ?? played) !== played && isFlat(), record);
    });
  },
};

function topCardOf(stack) {
  return [...stack.querySelectorAll(".card")].at(-1);
}

function onTap(follow) {
  function tapped({ target, timeStamp }) {
    const stack = target.closest("[data-stack]");
    if (stack) follow(stack, () => window.watch.samples.push(performance.now() - timeStamp));
  }
  addEventListener("pointerup", tapped, true);
}

/** Calls `painted` after the first frame in which `isShown` holds. */
function inFirstFrame(isShown, painted) {
  requestAnimationFrame(() => {
    if (!isShown()) return inFirstFrame(isShown, painted);
    // A message is handled once the frame's style, layout and paint are over.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = painted;
    port2.postMessage(0);
  });
}
