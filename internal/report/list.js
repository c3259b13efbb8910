// The searchable list. Only one page of rows is ever built, which keeps a large ledger quick.

const pageSize = 100;
const search = /** @type {HTMLInputElement} */ (byId("search"));
const outcome = /** @type {HTMLSelectElement} */ (byId("outcome"));
const newestFirst = data.rows.toReversed();
const actsAbout = Map.groupBy(data.rows.filter((row) => row.about), (row) => row.about);

/** @type {Map<Row, string>} */
const searchTexts = new Map();
/** @type {Row[]} */
let matches = [];

/**
 * @param {Row} row
 * @returns {string}
 */
function searchText(row) {
  let text = searchTexts.get(row);
  if (text === undefined) {
    const findings = (row.findings ?? []).flatMap((f) => [`[${f.rule}]`, f.message, ...(f.trail ?? [])]);
    text = [row.id, row.call, ...findings, ...Object.values(data.origins[row.origin])].join(" ").toLowerCase();
    searchTexts.set(row, text);
  }
  return text;
}

/**
 * @param {string} title
 * @param {...(Node|string)} content
 * @returns {HTMLElement}
 */
function part(title, ...content) {
  return element("div", "", element("h3", "", title), ...content);
}

/**
 * @param {Finding} finding
 * @returns {HTMLElement}
 */
function findingPart({ rule, message, trail, safer }) {
  const lines = [element("p", "", message)];
  if (trail) lines.push(element("p", "", "Via: ", element("code", "", trail.join(" → "))));
  if (safer) lines.push(element("p", "quiet", `Safer: ${safer}`));
  return part(rule, ...lines);
}

/**
 * @param {Step[]} steps
 * @returns {HTMLElement}
 */
function stepList(steps) {
  return element("ol", "", ...steps.map((s) => element("li", "", element("code", "quiet", `${s.id} `), element("code", "", s.call))));
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function feedbackPart(id) {
  const command = element("code", "", `guard feedback ${id} legit`);
  const copy = element("button", "", "Copy");
  copy.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(command); // for browsers that keep a local page from the clipboard
    await navigator.clipboard?.writeText(command.textContent ?? "").then(() => (copy.textContent = "Copied"), () => {});
  });
  return part("If this was intended, run in your own terminal", command, copy);
}

/**
 * @param {Row} row
 * @returns {HTMLElement}
 */
function detail(row) {
  const { host, session, dir } = data.origins[row.origin];
  const acts = actsAbout.get(row.id);
  const parts = [element("pre", "", row.call), ...(row.findings ?? []).map(findingPart)];
  if (row.steps) parts.push(part("Chain", stepList([...row.steps, row])));
  if (acts) parts.push(part("Feedback", stepList(acts)));
  if (row.liftable) parts.push(feedbackPart(row.id));
  parts.push(element("p", "quiet", [host, dir, session && `session ${session}`].filter(Boolean).join(" · ")));
  return element("div", "detail", ...parts);
}

/**
 * @param {Row} row
 * @returns {HTMLElement}
 */
function listItem(row) {
  const first = row.findings?.[0];
  const summary = element("summary", "",
    element("span", "quiet", timeFormat.format(row.time * 1000)),
    element("code", "quiet", row.id),
    element("b", `essential ${isStop(row) ? row.outcome : "quiet"}`, row.outcome),
    element("code", "essential", row.call || first?.message || ""),
    element("code", "quiet", first?.rule ?? ""),
    element("span", "quiet", data.origins[row.origin].project.split(/[\\/]/).at(-1) ?? ""),
  );
  const item = element("details", "", summary);
  summary.addEventListener("click", () => item.append(detail(row)), { once: true });
  return item;
}

/**
 * @param {Row} row
 * @returns {boolean}
 */
function isStop(row) {
  return row.outcome === "ask" || row.outcome === "deny";
}

/** @returns {void} */
function showMore() {
  const list = byId("list");
  list.append(...matches.slice(list.childElementCount, list.childElementCount + pageSize).map(listItem));
  const unlisted = data.unlisted ? ` The oldest ${number(data.unlisted)} allowed calls are counted above, but not listed.` : "";
  const shown = matches.length ? `Showing ${number(list.childElementCount)} of ${number(matches.length)}.` : "No entries match.";
  byId("count").textContent = shown + unlisted;
  byId("more").hidden = list.childElementCount === matches.length;
}

/** @returns {void} */
function refresh() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const wanted = outcome.value;
  matches = newestFirst.filter((row) =>
    (wanted === "all" || wanted === row.outcome || (wanted === "stops" && isStop(row))) &&
    words.every((word) => searchText(row).includes(word)));
  byId("list").replaceChildren();
  showMore();
}

/**
 * @param {string} text
 * @returns {void}
 */
function searchStops(text) {
  search.value = text;
  outcome.value = "stops";
  refresh();
}

search.addEventListener("input", refresh);
outcome.addEventListener("change", refresh);
byId("more").addEventListener("click", showMore);
if (!data.rows.some(isStop)) outcome.value = "all";
refresh();
