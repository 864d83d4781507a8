"""A player who listens, with a screen reader that queues or with the page's own voice."""

# Both speak 200 words a minute times their rate, and note when each text was sent and begun.
LISTENERS = """
  window.heard = [];
  let freeAt = 0;
  function hear(text, rate) {
    const [sent, ms] = [performance.now(), text.split(" ").length * 300 / rate];
    const begun = Math.max(sent, freeAt);
    freeAt = begun + ms;
    heard.push({ text, sent, begun, rate });
    return freeAt - sent;
  }
  addEventListener("DOMContentLoaded", () => {
    const region = document.querySelector("#announcer");
    new MutationObserver(() => hear(region.textContent, 1)).observe(region, { childList: true });
  });
  let ending = 0;
  speechSynthesis.speak = (utterance) => {
    if (!utterance.text) return;
    ending = setTimeout(() => utterance.onend(), hear(utterance.text, utterance.rate));
  };
  speechSynthesis.cancel = () => {
    clearTimeout(ending);
    freeAt = 0;
  };"""


def listener(arrive, **settings):
    player = arrive(path=None, script=LISTENERS, sound=False, **settings)
    player.page.clock.install(time=0)
    player.visit().page.clock.pause_at(60)
    return player
