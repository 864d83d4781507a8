"""The page's two running clocks, on a browser clock that moves a little each time it is read."""

import pytest

from tests.support.sources import SOURCES, with_sources

# It runs one clock for ten seconds from each of several starts, and gives what was shown and said.
# Like a browser's, its `setTimeout` drops the fraction of a delay.
RUN = """async ([module, selector, words]) => {
  const late = await (await fetch(words)).json();
  (await import(new URL("../words.js", origin + module))).addMessages(late.messages);
  document.body.insertAdjacentHTML("beforeend", late.markup);
  const { default: clock } = await import(module);
  const speech = new MutationObserver(() => {});
  speech.observe(document.querySelector("#announcer"), { childList: true });
  const real = [performance.now, window.setTimeout, window.clearTimeout];
  const runs = [];
  for (let start = 0; start < 3; start += 0.1) {
    let now = start;
    const timers = new Set();
    performance.now = () => (now += 0.3);
    window.setTimeout = (run, ms) => [...timers.add({ run, at: now + Math.trunc(ms) })].pop();
    window.clearTimeout = (timer) => timers.delete(timer);
    const update = { ms: 0, deadline: { kind: "ready", seat: 0, ms: 10000 } };
    const traits = { one_round: true, kept: true };
    const game = { update, updatedAt: 0, seat: 0, phase: "race", traits };
    const shown = new Set();
    const state = { near: { session: { game, live: game } } };
    state.changed = () => {
      clock.draw(state);
      shown.add(document.querySelector(selector).textContent);
      for (const respond of clock.respond ?? []) respond(state);
    };
    state.changed();
    const next = () => [...timers].sort((one, other) => one.at - other.at)[0];
    for (let timer = next(); timer?.at < 10400; timer = next()) {
      timers.delete(timer);
      now = Math.max(now, timer.at);
      timer.run();
    }
    runs.push([shown.size, speech.takeRecords().length]);
  }
  [performance.now, window.setTimeout, window.clearTimeout] = real;
  return runs;
}"""


@pytest.mark.parametrize(("name", "warnings"), [("deadline", 1), ("stopwatch", 0)])
def test_a_clock_shows_every_second_and_warns_once(arrive, name, warnings):
    page = with_sources(arrive().visit(whole=False).page)
    words = page.locator("#loading-panel").get_attribute("data-words")
    runs = page.evaluate(RUN, [f"{SOURCES}/hud/{name}.js", f"#{name}", words])
    assert {tuple(run) for run in runs} == {(11, warnings)}
