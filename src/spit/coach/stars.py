"""The stars of the ladder, whose rungs are short classic matches. See docs/players/solo.md."""

from spit.bots.levels import HIGHEST, LOWEST, skill_at

LEAD_FOR_TWO_STARS = 10
_CARDS_A_MINUTE_TIMES_PACE_MS = 53_000
SPEED_FOR_THREE_STARS = [
    round(_CARDS_A_MINUTE_TIMES_PACE_MS / skill_at(level).pace_ms)
    for level in range(LOWEST, HIGHEST + 1)
]
"""Cards a minute, for each level from the lowest."""


def stars_for_a_win(level: int, lead: int, cards_a_minute: int | None) -> int:
    if lead < LEAD_FOR_TWO_STARS:
        return 1
    return 3 if (cards_a_minute or 0) >= SPEED_FOR_THREE_STARS[level - LOWEST] else 2
