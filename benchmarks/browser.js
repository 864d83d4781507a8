// Watches the page frame by frame. Every count is in frames since the event it follows.
window.samples = { firstMove: [], frameDone: [], readable: [] };

function countFrames(isDone, record) {
  let frames = 0;
  requestAnimationFrame(function look() {
    frames++;
    if (isDone() || frames > 60) record(frames);
    else requestAnimationFrame(look);
  });
}

addEventListener(
  "pointerup",
  (event) => {
    const card = event.target.closest("[data-stack]")?.querySelector(".card:last-of-type");
    if (!card) return;
    const before = card.getBoundingClientRect().top;
    countFrames(
      () => Math.abs(card.getBoundingClientRect().top - before) > 1,
      (frames) => {
        window.samples.firstMove.push(frames);
        // A message is handled once the frame's style, layout and paint are over.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => window.samples.frameDone.push(performance.now() - event.timeStamp);
        port2.postMessage(0);
      },
    );
  },
  true,
);

window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      for (const event of JSON.parse(data).events ?? []) {
        if (event.type !== "turned" || event.seat !== 0) continue;
        const stack = document.querySelector(`[data-side="mine"] [data-stack="${event.stack}"]`);
        const isFlat = () =>
          stack.querySelector(".card:last-of-type").getBoundingClientRect().width >
          stack.offsetWidth - 1;
        countFrames(
          () => stack.dataset.top && isFlat(),
          (frames) => window.samples.readable.push(frames),
        );
      }
    });
  }
};
