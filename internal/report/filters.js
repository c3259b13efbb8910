// What the list shows. The address holds it, and the controls and the list both follow the address, so Back keeps them alike.

/** @typedef {{search: string, outcome: string, rule: string, session: string}} View */

const controls = {
  search: /** @type {HTMLInputElement} */ (byId("search")),
  outcome: /** @type {HTMLSelectElement} */ (byId("outcome")),
  rule: /** @type {HTMLSelectElement} */ (byId("rule")),
  session: /** @type {HTMLSelectElement} */ (byId("session")),
};

/** @type {Record<string, (row: Row) => boolean>} */
const outcomes = {
  stops: isStop,
  ask: (row) => row.outcome === "ask",
  deny: (row) => row.outcome === "deny",
  approved: (row) => row.word === "approved",
  granted: (row) => row.findings?.some((f) => f.grant) ?? false,
  saved: (row) => Boolean(row.saved),
  secrets: (row) => row.outcome === "masked" || row.outcome === "exposed",
  allow: (row) => row.outcome === "allow",
  all: () => true,
};

/** @type {View} */
const everything = { search: "", outcome: "all", rule: "", session: "" };
/** @type {View} */
const firstView = { ...everything, outcome: data.rows.some(isStop) ? "stops" : "all" };
const newestFirst = data.rows.toReversed();
const rowsByID = new Map([...data.rows, ...data.steps].map((row) => [row.id, row]));

/** @type {Map<Row, string>} */
const searchTexts = new Map();

/**
 * @param {Row} row
 * @returns {string}
 */
function searchText(row) {
  let text = searchTexts.get(row);
  if (text === undefined) {
    const findings = (row.findings ?? []).flatMap((f) => [`[${f.rule}]`, f.message, ...(f.trail ?? [])]);
    text = [row.id, row.call, ...findings, ...Object.values(data.origins[row.origin])].join("\n").toLowerCase();
    searchTexts.set(row, text);
  }
  return text;
}

/**
 * The search is for the whole text, as typed or without the quotes around it. An entry's ID finds that entry alone.
 * @param {View} view
 * @returns {Row[]}
 */
function rowsIn({ search, outcome, rule, session }) {
  const typed = search.trim().toLowerCase();
  const unquoted = /^["'“‘](.+)["'”’]$/s.exec(typed)?.[1] ?? typed;
  const named = rowsByID.get(typed);
  return (named ? [named] : newestFirst).filter((row) =>
    outcomes[outcome](row) &&
    (!rule || row.findings?.some((f) => f.rule === rule)) &&
    (!session || data.origins[row.origin].session === session) &&
    (!typed || searchText(row).includes(unquoted)));
}

/**
 * Sets the controls from the address. What they do not offer falls back on the first view.
 * @returns {View}
 */
function readAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const view = { ...firstView };
  for (const name of /** @type {(keyof View)[]} */ (Object.keys(controls))) {
    const control = controls[name];
    const value = asked.get(name) ?? view[name];
    const offered = control instanceof HTMLInputElement || [...control.options].some((option) => option.value === value);
    if (offered) view[name] = value;
    if (control.value !== view[name]) control.value = view[name];
  }
  return view;
}

/**
 * @param {View} view
 * @returns {string}
 */
function addressOf(view) {
  return `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value))}`;
}

/**
 * Changes some of the filters and keeps the others. Typing adds one step to the history, and not one for each letter.
 * @param {Partial<View>} change
 * @param {boolean} [typing]
 * @returns {void}
 */
function narrow(change, typing = false) {
  const { search, outcome, rule, session } = controls;
  const view = { search: search.value, outcome: outcome.value, rule: rule.value, session: session.value, ...change };
  history[typing && history.state?.typing ? "replaceState" : "pushState"]({ typing }, "", addressOf(view));
  refresh();
  byId("entries").scrollIntoView();
}

controls.rule.append(...[...new Set(data.rows.flatMap((row) => row.findings ?? []).map((f) => f.rule))].sort().map((rule) => new Option(rule)));
controls.session.append(...data.sessions.toReversed().map((s) => new Option(sessionName(s), s.session)));
for (const [name, control] of Object.entries(controls)) {
  control.addEventListener(name === "search" ? "input" : "change", () => narrow({}, name === "search"));
}
