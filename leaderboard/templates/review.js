"use strict";
// Text from a model, a workbook or a reviewer reaches the page only as text nodes, through h() and fill().

const SERVED = document.body.dataset.served === "true";
const PAGE = 200;
const STATUS = { met: "✓ Met", missed: "✗ Missed", ungraded: "? Ungraded", not_applicable: "– Not applicable" };
const CAUSE = { never_retrieved: "evidence never retrieved", misjudged: "retrieved and misjudged", unknown: "cause unknown" };
const $ = (id) => document.getElementById(id);
const percent = (share) => (share == null ? "–" : `${Math.floor(share * 100 + 1e-9)}%`);
const words = (name) => name.replaceAll("_", " ");

let attempts = [];
let decisions = new Map(); // by attempt, oldest first
let filters = new URLSearchParams();
let shown = PAGE;
let open = null; // { attempt, detail, sheet }

function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

function h(tag, properties, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), children);
}

const tag = (text) => [" ", h("span", { className: "tag" }, text)];
const say = (text) => fill($("message"), text);

function table(headers, rows, figuresFrom = Infinity) {
  const cells = (name, row) => h("tr", {}, row.map((cell, n) => h(name, { className: n >= figuresFrom ? "figure" : "" }, cell)));
  return h("table", { className: "rows" }, h("thead", {}, cells("th", headers)), h("tbody", {}, rows.map((row) => cells("td", row))));
}

// Data: fetched from the server or, in a copy, loaded as scripts.

const awaited = new Map();
window.delivered = (name, value) => awaited.get(name)(value);

async function load(name, options) {
  if (!SERVED) {
    return new Promise((resolve, reject) => {
      awaited.set(name, resolve);
      const onerror = () => reject(new Error(`${name}.js is missing. Unpack the whole folder before opening it.`));
      document.head.append(h("script", { src: `${name}.js`, onerror }));
    });
  }
  const reply = await fetch(`${name}.json`, options).catch(() => {
    throw new Error("The server does not answer. Start tieout review again.");
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

// Decisions. In a copy each has its own entry in the browser's storage, so that two tabs lose nothing.

const STORED = "tieout-decision:";

function remember(list) {
  for (const decision of list) {
    const own = decisions.get(decision.attempt) ?? [];
    if (!own.some((other) => other.id === decision.id)) own.push(decision);
    decisions.set(decision.attempt, own.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)));
  }
}

async function refreshDecisions() {
  if (SERVED) return remember(await load("decisions"));
  remember(Object.keys(localStorage).filter((name) => name.startsWith(STORED)).map((name) => JSON.parse(localStorage[name])));
}

const isStale = (decision, attempt) => decision.key !== attempt.key || decision.status !== attempt.checks.get(decision.check)?.status;
const historyOf = (attempt, check) => (decisions.get(attempt.id) ?? []).filter((decision) => decision.check === check);
const inForce = (attempt, check) => historyOf(attempt, check).findLast((decision) => !isStale(decision, attempt));

function reviewedScore(attempt) {
  if (!decisions.has(attempt.id)) return null;
  const met = [...attempt.checks]
    .filter(([, check]) => check.status !== "not_applicable")
    .map(([name, check]) => (check.status === "met") !== (inForce(attempt, name)?.verdict === "overrule"));
  return { strict: met.every(Boolean), partial: met.filter(Boolean).length / met.length };
}

async function decide(attempt, check, verdict, reason) {
  const reviewer = $("reviewer").value.trim();
  const lacking = !reviewer ? $("reviewer") : verdict === "overrule" && !reason.value.trim() ? reason : null;
  if (lacking) {
    lacking.focus();
    return say(reviewer ? "Give a reason for overruling the check." : "Enter your name first.");
  }
  const decision = {
    id: crypto.randomUUID(), attempt: attempt.id, check: check.id, key: attempt.key, status: check.status,
    verdict, reviewer, reason: reason.value.trim(), at: new Date().toISOString(),
  };
  try {
    if (SERVED) {
      const headers = { "Content-Type": "application/json" };
      remember(await load("decisions", { method: "POST", headers, body: JSON.stringify(decision) }));
    } else {
      localStorage[STORED + decision.id] = JSON.stringify(decision);
      await refreshDecisions();
    }
  } catch (error) {
    return say(`Not saved. ${error.message}`);
  }
  reason.value = "";
  say("");
  showDecisions();
}

async function saveDecisions() {
  await refreshDecisions();
  const saved = { version: 1, decisions: attempts.flatMap((attempt) => decisions.get(attempt.id) ?? []) };
  const href = URL.createObjectURL(new Blob([JSON.stringify(saved, null, 1)], { type: "application/json" }));
  h("a", { href, download: "tieout-decisions.json" }).click();
}

// The list of attempts. Filters live in the address, so that Back and bookmarks work.

function address(changes) {
  const next = new URLSearchParams(filters);
  for (const [name, value] of Object.entries(changes)) value ? next.set(name, value) : next.delete(name);
  return `#${next}`;
}

function checksInView(attempt) {
  const [wanted, trap] = [filters.get("check"), filters.get("trap")];
  return [...attempt.checks.values()].filter(
    (check) => check.status !== "not_applicable" && (!wanted || check.name === wanted) && (!trap || check.traps.includes(trap)),
  );
}

const fails = (check) => (filters.get("trap") ? check.trapsMissed.includes(filters.get("trap")) : check.status === "missed");

function inScope(attempt) {
  const plain = ["model", "exam", "area", "engagement"].every((name) => !filters.get(name) || filters.get(name) === attempt[name]);
  return plain && checksInView(attempt).length > 0;
}

function hasResult(attempt) {
  const result = filters.get("result");
  if (result === "reviewed") return decisions.has(attempt.id);
  if (result === "stale") return (decisions.get(attempt.id) ?? []).some((decision) => isStale(decision, attempt));
  const failed = filters.get("check") || filters.get("trap") ? checksInView(attempt).some(fails) : !attempt.strict;
  return !result || failed === (result === "failed");
}

function offerFilters() {
  const checks = attempts.flatMap((attempt) => [...attempt.checks.values()]);
  const special = { check: checks.map((c) => c.name), trap: checks.flatMap((c) => c.traps), result: ["failed", "passed", "reviewed", "stale"] };
  for (const select of $("filters").elements) {
    const values = [...new Set(special[select.name] ?? attempts.map((attempt) => attempt[select.name]))].sort();
    fill(select, h("option", { value: "" }, "All"), values.map((value) => h("option", { value }, value)));
    select.onchange = () => (location.hash = address({ [select.name]: select.value }));
  }
}

function verdictOf(score) {
  return [h("b", { className: score.strict ? "met" : "missed" }, score.strict ? "Pass" : "Fail"), ` ${percent(score.partial)}`];
}

function showList() {
  for (const select of $("filters").elements) select.value = filters.get(select.name) ?? "";
  const scope = attempts.filter(inScope);
  const tally = new Map();
  for (const check of scope.flatMap(checksInView)) {
    const [missed, of] = tally.get(check.name) ?? [0, 0];
    tally.set(check.name, [missed + fails(check), of + 1]);
  }
  const failing = [...tally].filter(([, [missed]]) => missed).sort(([, a], [, b]) => b[0] / b[1] - a[0] / a[1] || b[0] - a[0]);
  const link = (check) => h("a", { href: address({ check, result: "failed" }) }, check);
  const worst = failing.slice(0, 20).map(([name, [missed, of]]) => [link(name), `${missed} of ${of}`]);
  fill($("failing"), worst.length ? table(["Check", "Missed"], worst, 1) : h("pre", {}, "None was missed."));

  const found = scope.filter(hasResult);
  fill($("count"), `${found.length.toLocaleString("en")} of ${attempts.length.toLocaleString("en")} attempts`);
  const rows = found.slice(0, shown).map((attempt) => {
    const reviewed = reviewedScore(attempt);
    return [
      [h("a", { href: address({ attempt: attempt.id }), id: `to-${attempt.id}` }, attempt.title), attempt.exam !== "workpapers" && tag(attempt.exam)],
      attempt.model, attempt.epoch, verdictOf(attempt), reviewed ? verdictOf(reviewed) : "–", percent(attempt.reviewability), attempt.calls,
    ];
  });
  fill($("attempts"), table(["Workpaper", "Model", "Attempt", "Machine", "Reviewed", "Reviewability", "Calls"], rows, 2));
  $("more").hidden = found.length <= shown;
}

// One attempt.

function shownValue(value, type) {
  if (Array.isArray(value)) return value.map((each) => shownValue(each, type)).join(" or ");
  if (value == null || value === "<blank>") return "(nothing)";
  if (typeof value !== "number") return value;
  if (type === "percent") return `${+(value * 100).toPrecision(8)}%`;
  return type === "money" ? value.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 2 }) : String(value);
}

function prose(markdown) {
  return markdown.replace(/^> ?/gm, "").split(/\n{2,}/).map((block) => {
    const parts = block.replace(/^#+ /, "").replace(/\n(?!- )/g, " ").replaceAll("`", "").split("**");
    return h(block.startsWith("#") ? "h4" : "p", {}, parts.map((part, n) => (n % 2 ? h("b", {}, part) : part)));
  });
}

const cellLink = (sheet, cell) => h("button", { className: "link", onclick: () => goTo(sheet, cell) }, cell);

function checkPanel(attempt, check) {
  const cells = [...check.cells].sort((a, b) => a.ok - b.ok).map((cell) => [
    [cell.cell && [cellLink(cell.sheet, cell.cell), " "], [cell.row, cell.column].filter(Boolean).join(", ")],
    shownValue(cell.expected, cell.type),
    h("span", { className: cell.ok ? "met" : "missed" }, cell.ok ? "✓ " : "✗ ", shownValue(cell.found, cell.type)),
  ]);
  const documents = check.documents.map(({ path, link }) => {
    const how = /\.(xlsx|docx)$/.test(path) ? { download: path.split("/").pop() } : { target: "_blank", rel: "noopener" };
    return h("li", {}, link ? h("a", { href: link, ...how }, path) : path);
  });
  const reason = h("textarea", { rows: 2, maxLength: 4000, placeholder: "Reason", ariaLabel: `Reason for ${check.id}` });
  const button = (label, verdict) => h("button", { type: "button", onclick: () => decide(attempt, check, verdict, reason) }, label);
  const first = check.cells.find((cell) => cell.cell && !cell.ok) ?? check.cells.find((cell) => cell.cell);
  const panel = h(
    "details",
    { ontoggle: () => panel.open && first && goTo(first.sheet, first.cell) },
    h("summary", {}, h("b", { className: check.status }, STATUS[check.status]), " ", check.says, h("span", { className: "decided" })),
    h(
      "div",
      {},
      h("p", {}, [check.id, check.procedure, check.judged && "judged by a model", ...check.traps.map((trap) => `${trap} trap`), CAUSE[check.cause]].filter(Boolean).map(tag)),
      check.reason && h("p", {}, check.reason),
      cells.length > 0 && h("div", { className: "cells" }, table(["Cell", "Expected", "Found"], cells)),
      documents.length > 0 && [
        h("p", { className: "quiet" }, open.detail.binder_matches ? "Documents behind it" : "Documents behind it. They cannot be opened, as no binder here matches the log's fingerprint."),
        h("div", { className: "cells", style: "max-height: 84px" }, h("ul", {}, documents)),
      ],
      h("ul", { className: "history" }),
      ["met", "missed"].includes(check.status) && h("form", { className: "decide" }, reason, button("Agree", "agree"), button("Overrule", "overrule")),
    ),
  );
  panel.dataset.check = check.id;
  return panel;
}

function sidePanels({ reviewability, requests, held_back: heldBack }) {
  const panel = (title, ...body) => h("details", {}, h("summary", {}, title), h("div", {}, body));
  return [
    reviewability && panel(
      [h("b", {}, `Reviewability ${percent(reviewability.score)}`), " · no part of the strict pass"],
      h("p", {}, Object.entries(reviewability.criteria).map(([name, share]) => tag(`${words(name)} ${percent(share)}`))),
      h("ul", {}, reviewability.deductions.map((lost) => h("li", {}, `${lost.sheet} `, cellLink(lost.sheet, lost.cell), `: ${lost.reason}`))),
    ),
    requests && panel(
      [h("b", {}, "Requests to the client"), ` · ${requests.needed} of ${requests.held_back} needed, ${requests.needless} needless, ${requests.absent} for what does not exist`],
      h("p", {}, "Held back:"),
      h("ul", {}, heldBack.map((path) => h("li", {}, path))),
    ),
  ];
}

function showDecisions() {
  const { attempt, detail } = open;
  for (const panel of $("checks").querySelectorAll("[data-check]")) {
    const [history, standing] = [historyOf(attempt, panel.dataset.check), inForce(attempt, panel.dataset.check)];
    const said = (decision) => (decision.verdict === "agree" ? "agreed" : "overruled");
    fill(panel.querySelector(".decided"), standing ? tag(said(standing)) : history.length > 0 && tag("stale"));
    fill(panel.querySelector(".history"), history.map((decision) => h(
      "li",
      {},
      h("b", {}, decision.reviewer),
      ` ${said(decision)} “${decision.status}” on ${new Date(decision.at).toLocaleString()}`,
      isStale(decision, attempt) ? tag("stale: the key or verdict has changed") : decision !== standing && tag("superseded"),
      decision.reason && `\n${decision.reason}`,
    )));
  }
  const [reviewed, counts] = [reviewedScore(attempt), detail.counts];
  fill(
    $("scores"),
    "Machine: ", verdictOf(attempt), reviewed && [" · Reviewed: ", verdictOf(reviewed)],
    "errors_seeded" in counts && ` · ${counts.errors_found} of ${counts.errors_seeded} errors found, ${counts.false_alarms} false alarms`,
    ` · ${attempt.calls} calls`, attempt.stop !== "finished" && tag(words(attempt.stop)),
  );
}

const letters = (column) => (column > 26 ? letters(Math.floor((column - 1) / 26)) : "") + String.fromCharCode(65 + ((column - 1) % 26));

function showSheet(sheet) {
  const { detail } = open;
  open.sheet = sheet;
  [...$("sheets").children].forEach((button, n) => (button.ariaPressed = String(detail.sheets[n] === sheet)));
  fill($("cell"), sheet?.truncated ? "Only the top left of this sheet is shown. Download it for the rest." : "Green cells match the key, and red ones do not. Choose a cell to see its formula.");
  if (!sheet) return fill($("sheet"), h("pre", {}, detail.unreadable ?? "The workbook cannot be shown."));

  const marks = new Map();
  for (const cell of sheet.file === detail.file ? detail.checks.flatMap((check) => check.cells) : []) {
    if (cell.sheet === sheet.name && cell.cell && marks.get(cell.cell)?.ok !== false) marks.set(cell.cell, cell);
  }
  const written = new Map(sheet.cells.map((cell) => [letters(cell[1]) + cell[0], cell]));
  const markedRows = [...marks.keys()].map((at) => Math.min(1000, +at.replace(/\D+/, "")));
  const height = sheet.cells.reduce((most, [row]) => Math.max(most, row), Math.max(1, ...markedRows));
  const width = sheet.cells.reduce((most, [, column]) => Math.max(most, column), Math.max(1, ...sheet.merged.map((area) => area[3])));
  const [spans, covered] = [new Map(), new Set()];
  for (const [top, left, bottom, right] of sheet.merged) {
    for (let row = top; row <= bottom; row++) for (let column = left; column <= right; column++) covered.add(letters(column) + row);
    spans.set(letters(left) + top, { rowSpan: bottom - top + 1, colSpan: right - left + 1 });
  }
  const cellAt = (at) => {
    if (covered.has(at) && !spans.has(at)) return null;
    const [[, , text, formula, numeric, bold], mark] = [written.get(at) ?? [], marks.get(at)];
    const className = [numeric && "number", bold && "bold", mark && (mark.ok ? "right" : "wrong")].filter(Boolean).join(" ");
    const cell = h("td", { className, ...spans.get(at), title: [formula, mark?.reason].filter(Boolean).join("  ·  ") }, text);
    cell.dataset.at = at;
    return cell;
  };
  const range = (length) => Array.from({ length }, (_, n) => n + 1);
  const pixels = range(width).map((column) => Math.min(320, Math.max(40, (sheet.widths[column] ?? 10) * 5.5 + 32)));
  fill($("sheet"), h(
    "table",
    { className: "sheet", style: `width: ${pixels.reduce((a, b) => a + b, 36)}px`, onclick: ({ target }) => target.dataset.at && goTo(sheet.name, target.dataset.at) },
    h("tr", {}, h("th", { style: "width: 36px" }), pixels.map((each, n) => h("th", { style: `width: ${each}px` }, letters(n + 1)))),
    range(height).map((row) => h("tr", {}, h("th", {}, row), range(width).map((column) => cellAt(letters(column) + row)))),
  ));
}

function goTo(name, at) {
  const sheet = open.sheet?.name === name ? open.sheet : open.detail.sheets.find((each) => each.name === name);
  if (!sheet) return;
  if (sheet !== open.sheet) showSheet(sheet);
  $("sheet").querySelector(".current")?.classList.remove("current");
  const cell = $("sheet").querySelector(`[data-at="${CSS.escape(at)}"]`);
  cell?.classList.add("current");
  cell?.scrollIntoView({ block: "center", inline: "nearest" });
  fill($("cell"), h("b", {}, `${name}!${at}`), "  ", cell ? cell.title || cell.textContent : "is outside the part that is shown.");
}

async function showAttempt(attempt) {
  const slow = setTimeout(() => say("Loading… The first attempt of an engagement may have to generate its binder."), 500);
  const [detail] = await Promise.all([load(`attempts/${attempt.id}`), refreshDecisions()]).finally(() => clearTimeout(slow));
  if (filters.get("attempt") !== attempt.id) return;
  open = { attempt, detail };
  say("");
  [$("list").hidden, $("attempt").hidden] = [true, false];
  const siblings = attempts.filter((each) => each === attempt || (inScope(each) && hasResult(each)));
  for (const [id, step] of [["previous", -1], ["next", 1]]) {
    const neighbour = siblings[siblings.indexOf(attempt) + step];
    neighbour ? ($(id).href = address({ attempt: neighbour.id })) : $(id).removeAttribute("href");
  }
  $("back").href = address({ attempt: null });
  fill($("title"), `${attempt.title} · ${attempt.model} · attempt ${attempt.epoch}`).focus();
  Object.assign($("download"), { hidden: !detail.annotated, href: `attempts/${attempt.id}.xlsx`, download: `${attempt.task}-annotated.xlsx` });
  const sheetName = (sheet) => (sheet.file === detail.file ? "" : "Under review: ") + sheet.name + (sheet.hidden ? " (hidden)" : "");
  fill($("sheets"), detail.sheets.map((sheet) => [h("button", { onclick: () => showSheet(sheet) }, sheetName(sheet)), " "]));
  showSheet(detail.sheets[0]);
  fill($("instructions"), prose(detail.instructions));
  fill(
    $("steps"),
    detail.steps.map((step) => [h("pre", { className: "command" }, step.tool === "bash" ? "$ " : `${words(step.tool)}: `, step.command), h("pre", {}, step.output)]),
    detail.last_words && h("pre", { className: "command" }, `Last reply: ${detail.last_words}`),
  );
  fill($("checks"), detail.checks.map((check) => checkPanel(attempt, check)), sidePanels(detail));
  showDecisions();
  const sought = checksInView(attempt);
  const first = sought.find(fails) ?? (filters.get("check") && sought[0]);
  const panel = [...$("checks").children].find((each) => first && each.dataset.check === first.id);
  if (panel) Object.assign(panel, { open: true }).scrollIntoView({ block: "nearest" });
}

async function route() {
  filters = new URLSearchParams(location.hash.slice(1));
  const attempt = attempts.find((each) => each.id === filters.get("attempt"));
  if (attempt) return showAttempt(attempt).catch((error) => say(error.message));
  const left = open?.attempt;
  open = null;
  say(filters.get("attempt") ? "These logs hold no such attempt." : "");
  [$("list").hidden, $("attempt").hidden] = [false, true];
  showList();
  if (left) $(`to-${left.id}`)?.focus();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea, select")) return;
  const step = { j: 1, k: -1 }[event.key];
  if (step) {
    const stops = [...document.querySelectorAll(open ? "#checks summary" : "#attempts a")];
    const here = stops.findIndex((stop) => (stop.closest("details") ?? stop).contains(document.activeElement));
    stops[Math.max(0, here + step)]?.focus();
  } else if (open) {
    $({ n: "next", p: "previous", Escape: "back" }[event.key])?.click();
  }
}

async function start() {
  const index = await load("index");
  attempts = index.runs.flatMap((run) => run.attempts.map((attempt) => {
    const prefix = run.exam.startsWith("review") ? "review" : attempt.task;
    const checks = Object.entries(attempt.checks).map(([id, [status, traps, trapsMissed]]) => [id, { id, name: `${prefix}: ${id}`, status, traps, trapsMissed }]);
    return { ...attempt, model: run.model, exam: run.exam, title: `${attempt.engagement} / ${attempt.task}`, checks: new Map(checks) };
  }));
  remember(index.decisions);
  if (!SERVED) await refreshDecisions();
  fill(
    $("left-out"),
    index.runs.filter((run) => run.shortfall).map((run) => h("p", { className: "notice" }, `${run.model}. ${run.shortfall}`)),
    Object.entries(index.skipped).map(([name, why]) => h("p", { className: "notice" }, `${name} was skipped. ${why}`)),
  );
  offerFilters();
  $("reviewer").value = localStorage["tieout-reviewer"] ?? "";
  $("reviewer").oninput = () => (localStorage["tieout-reviewer"] = $("reviewer").value);
  $("more").onclick = () => ((shown += PAGE), showList());
  $("save")?.addEventListener("click", saveDecisions);
  addEventListener("hashchange", route);
  addEventListener("keydown", onKey);
  // Another tab may have decided something meanwhile.
  addEventListener("focus", () => refreshDecisions().then(() => open && showDecisions(), () => {}));
  await route();
}

start().catch((error) => say(error.message));
