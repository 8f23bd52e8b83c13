// The checks of the open attempt, and the queue of its misses.

const STATUS = { met: "✓ Met", missed: "✗ Missed", ungraded: "? Ungraded", not_applicable: "– Not applicable" };
const CAUSE = {
  never_retrieved: "evidence never retrieved", misjudged: "retrieved and misjudged", unknown: "cause unknown",
  passed_over: "looked and passed over", sized_wrongly: "found and sized wrongly",
};
const FEW_DOCUMENTS = 4;

const panelOf = (check) => $("checks").children[open.detail.checks.indexOf(check)];
const cellLink = (sheet, cell) => action(cell, () => (showPane("workbook"), goTo(sheet, cell)));
const folded = (title, ...body) => h("details", { className: "more" }, h("summary", {}, title), h("div", {}, body));

function shownValue(value, type) {
  if (Array.isArray(value)) return value.map((each) => shownValue(each, type)).join(" or ");
  if (value == null || value === "<blank>") return "(nothing)";
  if (typeof value !== "number") return value;
  if (type === "percent") return `${+(value * 100).toPrecision(8)}%`;
  return type === "money" ? value.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 2 }) : String(value);
}

// What was wrong comes first, and the rest is folded away.
function comparedCells(check) {
  const compared = (cells) => cells.length > 0 && table(["Cell", "Expected", "Found"], cells.map((cell) => [
    [cell.cell && [cellLink(cell.sheet, cell.cell), " "], [cell.row, cell.column].filter(Boolean).join(", ")],
    cited(shownValue(cell.expected, cell.type)),
    h(
      "span",
      { className: cell.ok ? "met" : check.status === "ungraded" ? "ungraded" : "missed" },
      cell.ok ? "✓ " : check.status === "ungraded" ? "? " : "✗ ",
      cell.ok || cell.cell ? cited(shownValue(cell.found, cell.type)) : `(${cell.reason || "missing"})`,
    ),
  ]));
  const wrong = check.cells.filter((cell) => !cell.ok);
  const first = wrong.length ? wrong.slice(0, 6) : check.cells.slice(0, 4);
  const rest = [...new Set([...wrong, ...check.cells])].filter((cell) => !first.includes(cell));
  const stillWrong = rest.filter((cell) => !cell.ok).length;
  return [compared(first), rest.length > 0 && folded(counted(rest.length, "more cell") + (stillWrong ? `, ${stillWrong} of them wrong` : ""), compared(rest))];
}

function documentList(title, files) {
  const list = (some) => h("ul", {}, some.map((file) => h("li", {}, file.link ? documentLink(file) : file.path)));
  const rest = files.slice(FEW_DOCUMENTS);
  return files.length > 0 && [
    h("p", { className: "quiet" }, title),
    list(files.slice(0, FEW_DOCUMENTS)),
    rest.length > 0 && folded(counted(rest.length, "more document"), list(rest)),
  ];
}

// The documents that the workpaper itself names on the rows that were missed, whether or not the check grades them.
function documentsCited(check) {
  const rowOf = (cell) => `${cell.sheet}!${cell.cell.replace(/\D+/, "")}`;
  const rows = new Set(check.cells.filter((cell) => !cell.ok && cell.cell).map(rowOf));
  const own = open.detail.sheets.filter((sheet) => sheet.file === open.detail.file);
  const texts = own.flatMap((sheet) => sheet.cells.filter(([row]) => rows.has(`${sheet.name}!${row}`)).map(([, , text]) => text));
  const named = texts.flatMap((text) => spans(text, open.binder?.pattern).map((span) => filesNamed(text.slice(...span))));
  return documentList("Cited by the agent there", [...new Set(named.filter((files) => files?.length === 1).flat())]);
}

function leads(check) {
  const rows = new Set(check.cells.filter((cell) => !cell.ok && cell.row).map((cell) => cell.row.split(" / ")[0]));
  return [...rows].slice(0, 3).map((row) => h(
    "p", { className: "seek" }, `Find ${row} in `, action("the trace", () => seekInTrace(row)), open.binder && [" or ", action("the binder", () => seekInBinder(row))],
  ));
}

function decisionForm(check) {
  const { attempt } = open;
  const draft = draftOf(attempt, check);
  const reason = h("textarea", { rows: 2, maxLength: 4000, placeholder: "Reason. Needed to overrule", value: storage[draft] ?? "" });
  reason.setAttribute("aria-label", `Reason for ${check.id}`);
  reason.oninput = () => (reason.value ? (storage[draft] = reason.value) : delete storage[draft]);
  const button = (label, verdict) => h("button", { type: "button", value: verdict, onclick: () => decide(attempt, check, verdict, reason).catch(complain) }, label);
  const hint = h("small", { className: "keys" }, h("kbd", {}, "Ctrl+Enter"), " overrules");
  return h("div", { className: "decide" }, reason, button("Agree", "agree"), button("Overrule", "overrule"), hint);
}

function checkPanel(check) {
  const labels = [check.id, check.procedure, check.judged && "judged by a model", ...check.traps.map((trap) => `${trap} trap`), check.cause && (CAUSE[check.cause] ?? words(check.cause))];
  const panel = h(
    "details",
    {},
    h("summary", { onclick: () => panel.open || pointAt(check) }, h("b", { className: check.status }, STATUS[check.status]), " ", check.says, h("span", { className: "decided" })),
    h(
      "div",
      {},
      h("p", {}, labels.filter(Boolean).map(tag)),
      check.reason && h("p", {}, cited(check.reason)),
      check.story.map(({ title, text }) => h("p", {}, h("b", {}, `${title}. `), cited(text))),
      comparedCells(check),
      documentsCited(check),
      documentList(check.cause === "never_looked" ? "Documents that would have settled it" : open.binder ? "Documents behind it" : "Documents behind it. They cannot be opened, as no binder here matches the log's fingerprint.", check.documents),
      leads(check),
      h("ul", { className: "history" }),
      ["met", "missed"].includes(check.status) && decisionForm(check),
    ),
  );
  panel.dataset.check = check.id;
  panel.addEventListener("focusin", () => makeCurrent(check));
  return panel;
}

function purchase({ kind, references, refused, hours, filed, paths }) {
  const each = (reference) => (filed.includes(reference) ? cited(paths[filed.indexOf(reference)]) : `${reference} (none on file)`);
  const brought = refused ? `refused. ${refused}` : references.map((reference, n) => [n > 0 && ", ", each(reference)]);
  return h("li", {}, h("b", {}, words(kind)), ` · ${hours} h · `, brought);
}

function sidePanels({ reviewability, requests, purchases, held_back: heldBack }) {
  const panel = (title, ...body) => h("details", { className: "aside" }, h("summary", {}, title), h("div", {}, body));
  return [
    purchases && panel(
      [h("b", {}, "Evidence requested"), ` · ${purchases.requests.reduce((sum, each) => sum + each.hours, 0)} of ${purchases.budget} hours`],
      h("ul", {}, purchases.requests.map(purchase)),
    ),
    reviewability && panel(
      [h("b", {}, `Reviewability ${percent(reviewability.score)}`), " · no part of the strict pass"],
      h("p", {}, Object.entries(reviewability.criteria).map(([name, share]) => tag(`${words(name)} ${percent(share)}`))),
      h("ul", {}, reviewability.deductions.map((lost) => h("li", {}, `${lost.sheet} `, cellLink(lost.sheet, lost.cell), ": ", cited(lost.reason)))),
    ),
    requests && panel(
      [h("b", {}, "Requests to the client"), ` · ${requests.needed} of ${requests.held_back} needed, ${requests.needless} needless, ${requests.absent} for what does not exist`],
      h("p", {}, "Held back:"),
      h("ul", {}, heldBack.map((path) => h("li", {}, cited(path)))),
    ),
  ];
}

// The check that the keys act on.
function makeCurrent(check) {
  open.check = check;
  $("checks").querySelector(".current")?.classList.remove("current");
  panelOf(check).classList.add("current");
}

// A check that was not met points only at what was wrong.
function pointAt(check) {
  const cells = check.cells.filter((cell) => check.status === "met" || !cell.ok);
  const first = cells.find((cell) => cell.cell) ?? cells[0];
  makeCurrent(check);
  if ($("trace").hidden) switchPane("workbook");
  goTo(first?.sheet ?? check.sheet, first?.cell, check.reason);
}

function openCheck(check) {
  for (const other of open.detail.checks) panelOf(other).open = other === check;
  const panel = Object.assign(panelOf(check), { hidden: false });
  $("attempt").classList.add("queue-first");
  pointAt(check);
  panel.querySelector("summary").focus({ preventScroll: true });
  panel.scrollIntoView({ block: panel.offsetHeight > $("checks").clientHeight ? "start" : "nearest" });
}

function showHistory(check) {
  const { attempt } = open;
  const [panel, history, standing, outcome] = [panelOf(check), historyOf(attempt, check), inForce(attempt, check), outcomeOf(attempt, check)];
  const pending = new Set(unsaved().map((decision) => decision.id));
  fill(
    panel.querySelector(".decided"),
    outcome === "disputed" ? warning(outcome) : outcome ? tag(outcome) : history.length > 0 && warning("stale"),
    storage[draftOf(attempt, check)] && warning("draft"),
  );
  fill(panel.querySelector(".history"), history.map((decision) => h(
    "li",
    {},
    h("b", {}, decision.reviewer),
    ` ${decision.verdict === "agree" ? "agreed with" : "overruled"} “${decision.status}” on ${new Date(decision.at).toLocaleString()}`,
    isStale(decision, attempt) ? warning("stale: the check or its verdict has changed") : !standing.includes(decision) && tag("superseded"),
    pending.has(decision.id) && warning("not yet saved"),
    decision.reason && ["\n", cited(decision.reason)],
  )));
  panel.hidden = $("only-left").checked && !isLeft(attempt, check) && check !== open.check;
}

function showDecisions() {
  const { attempt, detail: { checks, counts } } = open;
  const progress = progressOf(attempt);
  checks.forEach(showHistory);
  for (const aside of $("checks").querySelectorAll(".aside")) aside.hidden = $("only-left").checked;
  fill($("progress"), progress.misses ? howFar(progress) : "No check was missed", progress.disputed > 0 && warning(`${progress.disputed} disputed`));
  fill(
    $("scores"),
    "Machine: ", verdictOf(attempt), progress.score && [" · Reviewed: ", verdictOf(progress.score)],
    Object.entries(attempt.scores).map(([name, share]) => ` · ${words(name)} ${percent(share)}`),
    "errors_seeded" in counts && ` · ${counts.errors_found} of ${counts.errors_seeded} errors found, ${counts.false_alarms} false alarms`,
    attempt.calls > 0 && ` · ${counted(attempt.calls, "call")}`, attempt.minutes != null && ` · ${Math.round(attempt.minutes)} min`,
    attempt.stop !== "finished" && warning(words(attempt.stop)),
  );
}

// The next miss that is left: in this attempt, or else in the next that fits the filters.
function nextMiss() {
  if (open) {
    const [{ checks }, ids] = [open.detail, leftIn(open.attempt).map((check) => check.id)];
    const after = checks.indexOf(open.check) + 1;
    const next = [...checks.slice(after), ...checks.slice(0, after)].find((check) => ids.includes(check.id) && check !== open.check);
    if (next) return openCheck(next), showDecisions();
  }
  const all = listed();
  const here = all.findIndex((attempt) => attempt.id === open?.attempt.id);
  const next = [...all.slice(here + 1), ...all.slice(0, Math.max(here, 0))].find((attempt) => leftIn(attempt).length);
  if (next) location.hash = address({ attempt: next.id });
  else say(open && leftIn(open.attempt).length ? "This is the last miss that is left." : "No miss is left among the attempts that fit the filters.");
}
