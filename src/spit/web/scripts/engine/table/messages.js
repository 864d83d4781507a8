// The messages that the table builds in several places. Their types are in protocol.d.ts.
import { RULES_DATA_FIELDS } from "../constants.js";
/** @import { Refused, RulesData, ServerMessage } from "../../protocol.js" */
/** @import { Rules } from "../rules/ruleset.js" */

/** @typedef {{seats: number[], message: ServerMessage}} Outgoing */

/**
 * @param {number} n
 * @param {Refused["code"]} code
 * @param {{slowed_ms?: number, late_ms?: number}} [details]
 * @returns {Refused}
 */
export function refused(n, code, details) {
  return { type: "refused", n, code, slowed_ms: 0, late_ms: null, ...details };
}

/**
 * @param {{type: string}} message the one that it answers
 * @param {Refused["code"]} code
 * @returns {ServerMessage}
 */
export function error(message, code, detail = "") {
  return { type: "error", code, detail, reason: null, answers: message.type };
}

/**
 * The part of the rules that a welcome carries.
 * @param {Rules} rules
 */
export function rulesData(rules) {
  const fields = Object.entries(rules).filter(([field]) => RULES_DATA_FIELDS.includes(field));
  return /** @type {RulesData} */ (Object.fromEntries(fields));
}
