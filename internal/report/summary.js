// The top of the page: the state of the chain, totals, activity, rules and agent sessions.

/** @typedef {{start: Date, counts: number[]}} Bucket The counts are of allow, ask and deny. */

const hour = 3600_000;
const day = 24 * hour;

/** @returns {void} */
function showHeader() {
  const { first, last } = data.stats;
  const period = first && last ? dateFormat.formatRange(new Date(first), new Date(last)) : "No calls";
  byId("period").textContent = data.filter ? `${period}; only ${data.filter}` : period;
  byId("verified").className = data.fault ? "deny" : "good";
  byId("verified").textContent = data.fault ? `✗ The ledger does not verify: ${data.fault}` : "✓ The ledger verifies";
  byId("head").textContent = `Made on ${dateFormat.format(data.made * 1000)}. `;
  if (data.verified.head) {
    byId("head").append(`Entries verified: ${number(data.verified.entries)}. Head: `, element("code", "", data.verified.head));
  }
}

/** @returns {void} */
function showTotals() {
  const { calls, ask, deny, failures, latency, review } = data.stats;
  const sum = (/** @type {"ran"|"saves"} */ field) => data.sessions.reduce((total, s) => total + s[field], 0);
  const totals = [
    ["Calls", number(calls), ""],
    ["Interrupted", `${((100 * (ask + deny)) / (calls || 1)).toFixed(2)}%`, ""],
    ["Asked", number(ask), "ask"],
    ["Asked and ran", number(sum("ran")), ""],
    ["Denied", number(deny), "deny"],
    ["Saves", number(sum("saves")), ""],
    ["Failures of guard", number(failures), failures ? "deny" : ""],
    ["Median latency", `${(latency.median_ns / 1e6).toFixed(1)} ms`, ""],
  ];
  if (review) {
    totals.push(
      ["Reviews", number(review.reviews), ""],
      ["Review tokens", number(review.input_tokens + review.output_tokens), ""],
      ["Review cost", review.cost_usd ? `$${review.cost_usd.toFixed(2)}` : "unknown", ""],
    );
  }
  for (const [label, value, className] of totals) {
    byId("totals").append(element("div", "", element("dt", "", label), element("dd", className, value)));
  }
}

/**
 * Groups the activity by local hours, or by as many days as give at most 100 bars.
 * @param {Date} first
 * @param {Date} last
 * @returns {{unit: string, buckets: Bucket[]}}
 */
function groupActivity(first, last) {
  const span = last.getTime() - first.getTime();
  const days = span <= 3 * day ? 0 : Math.ceil(span / day / 100);
  const start = new Date(first);
  start.setHours(days ? 0 : start.getHours(), 0, 0, 0);
  /** @type {Bucket[]} */
  const buckets = [];
  while (start <= last) {
    buckets.push({ start: new Date(start), counts: [0, 0, 0] });
    if (days) start.setDate(start.getDate() + days);
    else start.setTime(start.getTime() + hour);
  }
  for (const [seconds, counts] of Object.entries(data.activity)) {
    const bucket = buckets.findLast((b) => b.start.getTime() <= Number(seconds) * 1000) ?? buckets[0];
    counts.forEach((count, verdict) => (bucket.counts[verdict] += count));
  }
  return { unit: ["hour", "day"][days] ?? `${days} days`, buckets };
}

/**
 * Draws stacked bars on a scale of their own, since stops would vanish beside the allowed calls.
 * @param {string} title
 * @param {Bucket[]} buckets
 * @param {number[]} verdicts
 * @param {Intl.DateTimeFormat} format
 * @returns {HTMLElement[]}
 */
function chart(title, buckets, verdicts, format) {
  const names = ["allow", "ask", "deny"];
  const most = Math.max(...buckets.map((b) => verdicts.reduce((sum, v) => sum + b.counts[v], 0)));
  const bars = element("div", "bars");
  for (const { start, counts } of buckets) {
    const bar = bars.appendChild(element("div", ""));
    bar.title = `${format.format(start)}: ${verdicts.map((v) => `${number(counts[v])} ${names[v]}`).join(", ")}`;
    for (const v of verdicts) {
      bar.appendChild(element("i", names[v])).style.height = `${(100 * counts[v]) / (most || 1)}%`;
    }
  }
  const legend = verdicts.length > 1 ? verdicts.map((v) => element("span", names[v], ` ■ ${names[v]}`)) : [];
  return [element("h3", "", `${title}, at most ${number(most)} `, ...legend), bars];
}

/** @returns {void} */
function showActivity() {
  const { first, last } = data.stats;
  if (!first || !last) {
    byId("activity").append(element("p", "quiet", nothingRecorded()));
    return;
  }
  const { unit, buckets } = groupActivity(new Date(first), new Date(last));
  const format = unit === "hour" ? timeFormat : dateFormat;
  byId("activity").append(
    ...chart(`Allowed calls per ${unit}`, buckets, [0], format),
    ...chart(`Stops per ${unit}`, buckets, [1, 2], format),
    element("div", "axis quiet", ...[first, last].map((time) => element("span", "", format.format(new Date(time))))),
  );
}

/** @returns {void} */
function showRules() {
  const { rules } = data.stats;
  if (rules.length === 0) byId("rules").append(element("p", "quiet", "Nothing was stopped."));
  for (const { rule, stops, legit } of rules) {
    const bar = element("i", "");
    bar.style.width = `${(100 * stops) / rules[0].stops}%`;
    const share = element("span", "quiet", `${Math.round((100 * legit) / stops)}% legit`);
    const button = element("button", "", element("code", "", rule), bar, element("span", "", number(stops)), share);
    button.addEventListener("click", () => narrow({ rule }));
    byId("rules").append(button);
  }
}

/** @returns {void} */
function showSessions() {
  const listed = 200; // The filter offers all.
  if (data.sessions.length === 0) byId("sessions").append(element("p", "quiet", "No call names an agent session."));
  const count = (/** @type {number} */ n, /** @type {string} */ noun, tone = "") =>
    element("span", n ? tone : "quiet", `${number(n)} ${noun}${n === 1 ? "" : "s"}`);
  for (const s of data.sessions.slice(-listed).toReversed()) {
    const button = element("button", "",
      element("span", "quiet", timeFormat.format(new Date(s.first))), element("span", "", folderName(s.project)),
      element("code", "quiet", s.session), count(s.calls, "call"), count(s.stops, "stop", "ask"), count(s.saves, "save"),
      count(s.masked + s.exposed, "secret", s.exposed ? "deny" : ""));
    button.addEventListener("click", () => narrow({ session: s.session }));
    byId("sessions").append(button);
  }
}

showHeader();
showTotals();
showActivity();
showRules();
showSessions();
