// The level at which a player should win half their games. See docs/players/coach.md.
// Strength is the level whose pace the player has, plus an edge that is learnt from results.
import {
  EDGES_PER_LEVEL,
  EDGE_DRIFT,
  EDGE_SPREAD,
  EDGE_SPREAD_WITHOUT_PACE,
  EDGE_TAILS,
  FASTEST_MS,
  FLUKES,
  GAMES_REMEMBERED,
  HIGHEST,
  LOWEST,
  NEWEST_PACE_WEIGHT,
  ODDS_PER_LEVEL,
  PACE_BEYOND_LADDER,
  SLOWEST_MS,
} from "../constants.js";
import { clamp } from "../numbers.js";

/** @typedef {{level: number, won: boolean, pace_ms: number | null, on_auto: boolean}} Played */

const EDGES = Array.from(
  { length: 2 * EDGES_PER_LEVEL * HIGHEST + 1 },
  (_, step) => step / EDGES_PER_LEVEL - HIGHEST,
);

/**
 * The level for the next game.
 * @param {Played[]} history from the oldest game to the newest
 */
export function nextLevel(history) {
  const games = history.slice(-GAMES_REMEMBERED);
  const last = games.at(-1);
  if (!last) return LOWEST;
  const firstPace = games.find((game) => game.pace_ms)?.pace_ms;
  let paced = firstPace ? levelWithPace(firstPace) : games[0].level;
  const spread = firstPace ? EDGE_SPREAD : EDGE_SPREAD_WITHOUT_PACE;
  // The prior belief in each edge. Its tails are heavy, so that results can overrule the pace.
  let beliefs = EDGES.map(
    (edge) => (1 + (edge / spread) ** 2 / EDGE_TAILS) ** (-(EDGE_TAILS + 1) / 2),
  );
  for (const game of games) {
    if (game.pace_ms) paced += NEWEST_PACE_WEIGHT * (levelWithPace(game.pace_ms) - paced);
    beliefs = drifted(beliefs).map((belief, at) => belief * likelihood(game, paced + EDGES[at]));
  }
  let level = Math.round(paced + medianEdge(beliefs));
  const rung = Math.round(last.level);
  const isHighest = games.slice(0, -1).every((game) => !game.won || Math.round(game.level) < rung);
  // A new highest win climbs the ladder. A loss never raises the level, and a win never lowers it.
  if (last.won && isHighest) level = Math.max(level, rung + 1);
  else if (last.on_auto) level = last.won ? Math.max(level, rung) : Math.min(level, rung);
  return clamp(level, LOWEST, HIGHEST);
}

/** @param {number} paceMs */
export function levelWithPace(paceMs) {
  const height = Math.log(Math.max(paceMs, 1) / SLOWEST_MS) / Math.log(FASTEST_MS / SLOWEST_MS);
  const level = LOWEST + (HIGHEST - LOWEST) * height;
  return clamp(level, LOWEST - PACE_BEYOND_LADDER, HIGHEST + PACE_BEYOND_LADDER);
}

/**
 * @param {Played} game
 * @param {number} strength
 */
function likelihood(game, strength) {
  const wins = 1 / (1 + Math.exp(ODDS_PER_LEVEL * (game.level - strength)));
  return FLUKES + (1 - 2 * FLUKES) * (game.won ? wins : 1 - wins);
}

/**
 * The beliefs, blurred a little. Players change, so old results must count for less.
 * @param {number[]} beliefs
 */
function drifted(beliefs) {
  return beliefs.map((belief, at) => {
    const [lower, upper] = [beliefs[at - 1] ?? belief, beliefs[at + 1] ?? belief];
    return belief + EDGE_DRIFT * (lower + upper - 2 * belief);
  });
}

/** @param {number[]} beliefs */
function medianEdge(beliefs) {
  let left = beliefs.reduce((sum, belief) => sum + belief) / 2;
  for (const [at, belief] of beliefs.entries()) {
    if (left <= belief) return EDGES[at] + (left / belief - 0.5) / EDGES_PER_LEVEL;
    left -= belief;
  }
  return HIGHEST;
}
