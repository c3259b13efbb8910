// The page's data, and the helpers that summary.js and list.js share. The three run as one module.

/**
 * @typedef {{rule: string, message: string, safer?: string, trail?: string[]}} Finding
 * @typedef {{id: string, call: string}} Step
 * @typedef {{host: string, session: string, project: string, dir: string}} Origin
 * @typedef {{id: string, time: number, outcome: string, call: string, origin: number, about?: string,
 *   liftable?: boolean, findings?: Finding[], steps?: Step[]}} Row
 * @typedef {{rule: string, stops: number, legit: number}} RuleStats
 * @typedef {{calls: number, allow: number, ask: number, deny: number, failures: number, first?: string,
 *   last?: string, rules: RuleStats[], latency: {median_ns: number}}} Stats
 * @typedef {{made: number, filtered: boolean, stats: Stats, fault: string, verified: {entries: number, head?: string},
 *   activity: Record<string, number[]>, rows: Row[], unlisted: number, origins: Origin[]}} Data
 */

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");

const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const timeFormat = new Intl.DateTimeFormat(undefined, {
  month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23",
});

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Makes an element. Strings become text, never markup.
 * @param {string} tag
 * @param {string} className
 * @param {...(Node|string)} children
 * @returns {HTMLElement}
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {number} n
 * @returns {string}
 */
function number(n) {
  return n.toLocaleString();
}
