// The list of entries. Only one page of rows is ever built, which keeps a large ledger quick.

const pageSize = 100;
const actsAbout = Map.groupBy(data.rows.filter((row) => row.about), (row) => row.about);

/** @type {Row[]} */
let matches = [];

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
function findingPart({ rule, message, trail, safer, grant }) {
  const lines = [element("p", "", message)];
  if (trail) lines.push(element("p", "", "Via: ", element("code", "", trail.join(" → "))));
  if (safer && !grant) lines.push(element("p", "quiet", `Safer: ${safer}`));
  return part(rule, ...lines);
}

/**
 * @param {Partial<View>} view
 * @param {string} text
 * @returns {HTMLElement}
 */
function link(view, text) {
  const made = element("a", "", element("code", "", text));
  made.setAttribute("href", addressOf({ ...everything, ...view }));
  made.addEventListener("click", (event) => {
    event.preventDefault();
    narrow({ ...everything, ...view });
  });
  return made;
}

/**
 * @param {string[]} ids
 * @returns {HTMLElement}
 */
function stepList(ids) {
  const item = (/** @type {string} */ id) =>
    element("li", "", link({ search: id }, id), " ", element("code", "", rowsByID.get(id)?.call ?? ""));
  return element("ol", "", ...ids.map(item));
}

/**
 * @param {Action} action
 * @returns {HTMLElement}
 */
function actionPart({ purpose, command }) {
  const text = element("code", "", command);
  const copy = element("button", "", "Copy");
  copy.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(text); // for browsers that keep a local page from the clipboard
    await navigator.clipboard?.writeText(command).then(() => (copy.textContent = "Copied"), () => {});
  });
  return part(purpose, text, copy);
}

/**
 * @param {Row} row
 * @returns {HTMLElement}
 */
function facts(row) {
  const { host, session, project, dir } = data.origins[row.origin];
  /** @type {[string, Node|string][]} */
  const known = [
    ["ID", element("code", "", row.id)], ["Time", fullFormat.format(row.time * 1000)], ["Project", project],
    ["Directory", dir === project ? "" : dir], ["Agent", host], ["Session", session && link({ session }, session)],
  ];
  return element("dl", "", ...known.flatMap(([name, value]) => (value ? [element("dt", "quiet", name), element("dd", "", value)] : [])));
}

/**
 * @param {Row} row
 * @returns {HTMLElement}
 */
function detail(row) {
  const acts = actsAbout.get(row.id);
  const parts = [element("pre", "", row.call), ...(row.findings ?? []).map(findingPart)];
  if (row.notes) parts.push(part("Outcome", ...row.notes.map((note) => element("p", "", note))));
  if (row.review) parts.push(part("Review", ...row.review.map((line) => element("p", "", line))));
  if (row.steps) parts.push(part("Chain", stepList([...row.steps, row.id])));
  if (row.about && rowsByID.has(row.about)) parts.push(part("About", stepList([row.about])));
  if (acts) parts.push(part("Later", stepList(acts.map((act) => act.id))));
  return element("div", "detail", ...parts, ...(row.next ?? []).map(actionPart), facts(row));
}

/**
 * @param {Row} row
 * @returns {HTMLElement}
 */
function listItem(row) {
  const first = row.findings?.[0];
  const tone = isStop(row) ? row.outcome : row.outcome === "exposed" ? "deny" : "quiet";
  const summary = element("summary", "",
    element("span", "quiet", timeFormat.format(row.time * 1000)),
    element("code", "quiet", row.id),
    element("b", `essential ${tone}`, row.word ?? row.outcome),
    element("code", "essential", row.call || first?.message || ""),
    element("code", "quiet", first?.rule ?? ""),
    element("span", "quiet", folderName(data.origins[row.origin].project)),
  );
  const item = element("details", "", summary);
  summary.addEventListener("click", () => item.append(detail(row)), { once: true });
  return item;
}

/**
 * @param {View} view
 * @returns {string}
 */
function whyEmpty(view) {
  if (data.rows.length === 0) return nothingRecorded();
  const set = [
    view.search.trim() && `the search for “${view.search.trim()}”`,
    view.outcome !== "all" && `“${controls.outcome.selectedOptions[0].text}”`,
    view.rule && `the rule ${view.rule}`,
    view.session && "that session",
  ].filter(Boolean);
  const wider = view.outcome === "all" ? 0 : rowsIn({ ...view, outcome: "all" }).length;
  return `No entries match ${set.join(" and ")}.${wider ? ` Under “Everything” there are ${number(wider)}.` : ""}`;
}

/** @returns {void} */
function showMore() {
  const list = byId("list");
  list.append(...matches.slice(list.childElementCount, list.childElementCount + pageSize).map(listItem));
  const unlisted = data.unlisted ? ` The oldest ${number(data.unlisted)} allowed calls are counted above, but not listed.` : "";
  const shown = matches.length ? `Showing ${number(list.childElementCount)} of ${number(matches.length)}.` : whyEmpty(readAddress());
  byId("count").textContent = shown + unlisted;
  byId("more").hidden = list.childElementCount === matches.length;
}

/** @returns {void} */
function refresh() {
  const view = readAddress();
  matches = rowsIn(view);
  byId("clear").hidden = addressOf(view) === addressOf(everything);
  byId("list").replaceChildren();
  showMore();
  if (rowsByID.has(view.search)) byId("list").querySelector("summary")?.click();
}

byId("more").addEventListener("click", showMore);
byId("clear").addEventListener("click", () => narrow(everything));
addEventListener("popstate", refresh);
refresh();
