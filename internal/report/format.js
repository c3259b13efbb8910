// The page's data, and the helpers that the other scripts share. All run as one module.

/**
 * @typedef {{rule: string, message: string, safer?: string, trail?: string[], grant?: string}} Finding
 * @typedef {{purpose: string, command: string}} Action
 * @typedef {{session: string, project: string, first: string, calls: number, stops: number, ran: number, saves: number,
 *   masked: number, exposed: number}} Session
 * @typedef {{host: string, session: string, project: string, dir: string}} Origin
 * @typedef {{id: string, time: number, outcome: string, call: string, origin: number, about?: string,
 *   word?: string, notes?: string[], next?: Action[], saved?: number, findings?: Finding[], steps?: string[],
 *   review?: string[]}} Row
 * @typedef {{rule: string, stops: number, legit: number}} RuleStats
 * @typedef {{calls: number, allow: number, ask: number, deny: number, failures: number, first?: string,
 *   last?: string, rules: RuleStats[], latency: {median_ns: number},
 *   review?: {reviews: number, input_tokens: number, output_tokens: number, cost_usd: number}}} Stats
 * @typedef {{made: number, filter: string, stats: Stats, fault: string, verified: {entries: number, head?: string},
 *   activity: Record<string, number[]>, rows: Row[], steps: Row[], sessions: Session[], unlisted: number, origins: Origin[]}} Data
 */

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");

const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const fullFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" });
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

/**
 * @param {string} path
 * @returns {string}
 */
function folderName(path) {
  return path.split(/[\\/]/).at(-1) ?? "";
}

/**
 * @param {Session} session
 * @returns {string}
 */
function sessionName({ first, project }) {
  return `${timeFormat.format(new Date(first))} ${folderName(project)}`;
}

/**
 * @param {Row} row
 * @returns {boolean}
 */
function isStop(row) {
  return row.outcome === "ask" || row.outcome === "deny";
}

/** @returns {string} */
function nothingRecorded() {
  if (data.filter) return `No entry matches what this report was made with: ${data.filter}.`;
  return "No calls yet. They appear once an agent is connected: guard connect";
}
