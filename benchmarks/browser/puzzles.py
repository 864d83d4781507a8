"""Whether making puzzles holds up the page's frames."""

from benchmarks.browser.phone import phone, until
from benchmarks.browser.taps import SLOWED_BY
from tests.support.drills import THEMES

ROUNDS = 5

# It asks the page's own worker for the hardest puzzles, and then is idle for as long.
_WATCH = """async (themes) => {
  const gapsUntil = (ended) => new Promise((give) => {
    const gaps = [];
    let [last, isOver] = [performance.now(), false];
    ended.then(() => (isOver = true));
    requestAnimationFrame(function frame() {
      gaps.push(-last + (last = performance.now()));
      isOver ? give(gaps.slice(1)) : requestAnimationFrame(frame);
    });
  });
  const worker = new Worker(document.querySelector("#table").dataset.worker);
  const made = themes.map((theme, at) => new Promise((give) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => give(data);
    worker.postMessage({ level: 10, theme, seed: (at + 1) / 100 }, [port2]);
  }));
  const began = performance.now();
  const making = await gapsUntil(Promise.all(made));
  const ms = performance.now() - began;
  return [making, await gapsUntil(new Promise((done) => setTimeout(done, ms)))];
}"""


def frame_gaps_ms(browser, host):
    """The gaps between frames while puzzles are made, and while nothing is done."""
    with phone(browser) as page:
        page.goto(f"{host.url}puzzles")
        until(page, "document.documentElement.dataset.scripts === 'ready'")
        page.wait_for_timeout(1000)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED_BY})
        return page.evaluate(_WATCH, list(THEMES * ROUNDS))
