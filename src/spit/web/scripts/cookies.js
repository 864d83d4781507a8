// The cookies that the page writes for the server. spit/server/http/cookies.py reads them.

const SEED = "spit_seed_";
const ZONE = "spit_zone";
const LIFETIME_S = 400 * 24 * 3600;

/**
 * Call it before sending anything that the server may store.
 * @returns {boolean} whether the browser keeps cookies
 */
export function identify() {
  plantSeed();
  nameZone();
  return namedZone() !== undefined;
}

/**
 * A newcomer's secret grows from this seed, so they are one guest before any answer has come.
 * Two tabs may plant one each at the same instant. Both are then sent, and the older one counts.
 */
function plantSeed() {
  if (document.cookie.includes(SEED)) return;
  const [name, ...seed] = crypto.getRandomValues(new Uint32Array(7));
  write(SEED + name, seed.map((part) => String(part).padStart(10, "0")).join(""));
}

/**
 * Tells the server the device's time zone, so that its days are the player's own.
 * @returns {boolean} whether that is news to it
 */
export function nameZone() {
  const before = namedZone();
  write(ZONE, new Intl.DateTimeFormat().resolvedOptions().timeZone);
  return namedZone() !== before;
}

export function namedZone() {
  return document.cookie.match(`${ZONE}=([^;]*)`)?.[1];
}

/**
 * @param {string} name
 * @param {string} value
 */
function write(name, value) {
  const secure = origin.startsWith("https") ? "; secure" : "";
  document.cookie = `${name}=${value}; path=/; max-age=${LIFETIME_S}; samesite=lax${secure}`;
}
