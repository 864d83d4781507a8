"""Several fingers on the screen at once, which Playwright cannot do by itself."""

import time


class Touchscreen:
    def __init__(self, player):
        self._start = time.time()
        self._session = player.page.context.new_cdp_session(player.page)

    def __call__(self, kind, *points, at_s=0):
        touches = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": touches, "timestamp": self._start + at_s}
        self._session.send("Input.dispatchTouchEvent", event)

    def lift(self, finger, point, at_s=0):
        touches = [{"x": point[0], "y": point[1], "id": finger}]
        event = {"type": "touchEnd", "touchPoints": touches, "timestamp": self._start + at_s}
        self._session.send("Input.dispatchTouchEvent", event)
