"""What a test does in a browser that is driven over WebDriver, in either of its dialects."""


class Tab:
    """A subclass gives `visit`, `value` and `perform`."""

    async def until(self, condition):
        await self.value(f"new Promise(done => setInterval(() => {condition} && done(), 10))")

    async def drag(self, *selectors):
        """Through one element, this is a click."""
        moves = []
        for selector in selectors:
            box = await self.value(f"document.querySelector('{selector}').getBoundingClientRect()")
            x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
            moves.append({"type": "pointerMove", "x": x, "y": y})
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        await self._act("pointer", [moves[0], down, *moves[1:], up])

    async def press(self, key):
        await self._act("key", [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")])

    async def _act(self, device, actions):
        await self.perform({"type": device, "id": device, "actions": actions})
