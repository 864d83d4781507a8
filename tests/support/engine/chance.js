// Seeded chance for the port.
import { createHash } from "node:crypto";

/** Chance from a seed: SHA-512 of the seed and a counter, taken four bytes at a time. */
export function seeded(seed) {
  let [block, drawn] = [null, 0];
  return () => {
    const at = drawn++ % 16;
    if (at === 0) block = createHash("sha512").update(`${seed}/${drawn}`).digest();
    return block.readUInt32LE(4 * at) / 2 ** 32;
  };
}
