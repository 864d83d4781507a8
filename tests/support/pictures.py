"""A share sheet that takes files, and reading what was handed to it."""

from dataclasses import dataclass

from playwright.sync_api import expect

SHARES_FILES = """
  navigator.canShare = () => true;
  navigator.share = async (data) => {
    // Safari's rule at its strictest: the call must come while the tap is being handled.
    if (data.files && window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
    window.sent = data;
  };
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...all) { window.painted = []; clearRect.apply(this, all); },
    fillText(...all) { painted.push(all[0]); fillText.apply(this, all); },
  });"""

READ_SENT = """async () => {
  const image = await createImageBitmap(sent.files[0]);
  const small = Object.assign(document.createElement("canvas"), { width: 360, height: 640 });
  small.getContext("2d").drawImage(image, 0, 0, 360, 640);
  const pixels = [...small.getContext("2d").getImageData(0, 0, 360, 400).data];
  const hex = pixels.map((each) => each.toString(16).padStart(2, "0")).join("");
  const colours = [...new Set(hex.match(/.{8}/g).map((each) => each.slice(0, 6)))];
  const words = painted.map((each) => each.replace(/[\\u2068\\u2069]/g, ""));
  return { size: [image.width, image.height], colours, words, text: sent.text };
}"""


@dataclass
class Sent:
    size: list[int]
    colours: list[str]
    """Those of the picture's upper part, where the faces are."""
    words: list[str]
    text: str


def await_picture(player):
    expect(player.control("share-picture")).to_be_visible()
    expect(player.control("share-picture")).not_to_have_attribute("aria-busy", "true")
    return player.page.locator("#picture")


def send_picture(player):
    """From the open sheet."""
    sheet = await_picture(player)
    player.control("share-picture").click()
    expect(sheet).to_be_hidden()
    return Sent(**player.page.evaluate(READ_SENT))
