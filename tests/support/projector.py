"""Tournaments of any size at any stage, put into a real server's store, and how they fit a wall."""

from itertools import cycle, islice
from random import Random

from playwright.sync_api import expect

from spit.lobby import tournament_games
from spit.server.tournaments import changes
from spit.store import players
from spit.tournament import door, knockout, orders, round_robin, running
from spit.tournament.state import Entrant, TournamentClock
from tests.support.hall import pass_time
from tests.support.inspection import layout_faults_at

WALLS = [(1366, 768, 100), (1920, 1080, 100), (1024, 768, 100)]
STAGES = ("lobby", "running", "late", "paused", "time up", "over", "ended early")
TITLES = {
    "en": "Wimbledon Park Middle School Winter Cups",
    "hi": "केंद्रीय विद्यालय की सालाना स्पिट प्रतियोगिता",
}
NAMES = (
    "Venkatanarasimha Rao",
    "लक्ष्मीनारायण श्रीवास्तव त्रिपाठी",
    "W" * 20,
    "",
    "प्रिया",
    "",
    "Asha",
    "",
)
FACES = ("fox", "owl", "cat", "frog", "bear", "rabbit", "elephant")
SMALLEST_TEXT = 0.0125
"""As a share of the screen's width, for all but a name that has had to be made smaller."""

_CUT_OR_SMALL = """(least) => {
  const faults = [];
  for (const each of document.querySelectorAll("#projector *, #beside *")) {
    const hasText = [...each.childNodes].some((node) => node.data?.trim());
    if (!hasText || !each.checkVisibility()) continue;
    const range = document.createRange();
    range.selectNodeContents(each);
    const text = range.getBoundingClientRect();
    const box = each.closest(".tie, .room li, .slate, .projector-side, .beside")
      .getBoundingClientRect();
    const size = parseFloat(getComputedStyle(each).fontSize);
    const across = Math.max(box.left - text.left, text.right - box.right);
    const down = Math.max(box.top - text.top, text.bottom - box.bottom);
    if (across > 1 || down > size / 4 || each.scrollWidth > each.clientWidth + 1) {
      faults.push(`cut: ${each.textContent}`);
    }
    if (size < innerWidth * least * (each.dataset.fit ? 0.7 : 1)) {
      faults.push(`${size.toFixed(1)} px: ${each.textContent}`);
    }
  }
  return faults;
}"""


def project(organiser, format, count, stage, title="Friday cup", names=NAMES):
    """Opens the projector on a new tournament. Gives the tournament as it was stored."""
    host, page = organiser.host, organiser.page
    made = page.request.post(f"{host.url}api/tournaments", data={"name": title, "format": format})
    id = made.json()["id"]

    def edit(db, stored):
        for number, name in enumerate(islice(cycle(names), count)):
            player = players.ensure(db, f"{id} {number}", 0)
            door.enter(stored.tournament, Entrant(player.id, name, FACES[number % len(FACES)]))
        for pair in _play_until(stored.tournament, stage):
            dealt = host.site.tables.deal(tournament_games.setup_for(stored.tournament.terms))
            tournament_games.open_game(db, stored, pair, dealt, [f"{id} {n}" for n in pair])

    stored = host.call(lambda: host.site.database.write(changes.change, id, edit, 0))
    open_projector(organiser, id)
    return stored


def open_projector(organiser, id, query=""):
    page = organiser.visit(f"tournaments/{id}?projector{query}").page
    page.wait_for_function("() => sockets.some((each) => each.readyState === 1)")
    pass_time(organiser.host, 1)  # a large one is told only at a tick
    expect(page.locator("#projector[data-view]")).to_be_visible()
    expect(page.locator('#projector [data-projects="count"]')).not_to_contain_text("…")


def faults_on(page, walls=WALLS):
    """What is cut, overlaps, lies off the screen or is too small, on each wall that has any."""
    found = {}
    for width, height, text in walls:
        page.set_viewport_size({"width": width, "height": height})
        faults = [*layout_faults_at(page, [(width, height, text)]).values()]
        if faults := faults + page.evaluate(_CUT_OR_SMALL, SMALLEST_TEXT):
            found[f"{width}x{height}"] = faults
    return found


def _play_until(tournament, stage):
    """Gives the pairs that are then to be at a table."""
    if stage == "lobby":
        return []
    orders.start(tournament, random := Random(1))
    is_knockout = tournament.terms.format == "knockout"
    rounds = len(knockout.bracket(tournament)) if is_knockout else 11
    if tournament.terms.format == "round-robin":
        rounds = min(rounds, len(tournament.draw) - 1 + len(tournament.draw) % 2)
    early = 0 if is_knockout else rounds - 1
    played = {"running": early, "over": rounds, "late": rounds - 2}.get(stage, rounds // 3)
    for round in range(played):
        for at, pair in enumerate(_pairs(tournament, round, random)):
            _settle(tournament, pair, at, random)
    if stage in ("over", "ended early"):
        running.end(tournament)
        return []
    pairs = _pairs(tournament, played, random)
    if stage == "paused":
        tournament.stage = "paused"
        for at, pair in enumerate(pairs[1::2]):
            _settle(tournament, pair, at + 1, random)
        return pairs[::2]
    if stage == "time up":
        tournament.clock = TournamentClock(tournament.left_ms)
    return pairs


def _pairs(tournament, round, random):
    if tournament.terms.format == "knockout":
        ties = (tie for ties in knockout.bracket(tournament) for tie in ties)
        return [tie.players for tie in ties if not tie.is_decided and None not in tie.players]
    at_once = len(drawn := tournament.draw) // 2
    if tournament.terms.format == "timed":
        drawn, round = random.sample(drawn, len(drawn)), 0
    return [*islice(round_robin.fixtures(drawn), round * at_once, (round + 1) * at_once)]


def _settle(tournament, pair, at, random):
    """The earlier to join mostly wins, and some games are not played out."""
    why = {1: "absent", 3: "timed_out"}.get(at % 5)
    running.seat(tournament, pair, f"{tournament.result_count:012}")
    winner = min(pair) if random.random() < 0.8 else max(pair)
    running.settle(tournament, tournament.playing[-1], winner, played=why != "absent", why=why)
