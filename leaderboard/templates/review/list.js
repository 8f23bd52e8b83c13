// The list of attempts. Filters live in the address, so that Back and bookmarks work.

const PAGE = 100;
let shown = PAGE;

function address(changes) {
  const next = new URLSearchParams(filters);
  for (const [name, value] of Object.entries(changes)) value ? next.set(name, value) : next.delete(name);
  return `#${next}`;
}

function checksInView(attempt) {
  const [wanted, trap] = [filters.get("check"), filters.get("trap")];
  return attempt.checks.filter((check) => check.status !== "not_applicable" && (!wanted || check.name === wanted) && (!trap || check.traps.includes(trap)));
}

function fails(check) {
  if (check.status !== "missed") return false;
  return !filters.get("trap") || check.trapsMissed.includes(filters.get("trap"));
}

const leftIn = (attempt) => checksInView(attempt).filter((check) => fails(check) && isLeft(attempt, check));

function inScope(attempt) {
  const plain = ["model", "exam", "area", "engagement"].every((name) => !filters.get(name) || filters.get(name) === attempt[name]);
  return plain && checksInView(attempt).length > 0;
}

function machineResult(attempt) {
  if (!filters.get("check") && !filters.get("trap")) return attempt.ungraded ? "ungraded" : attempt.strict ? "passed" : "failed";
  const checks = checksInView(attempt);
  return checks.some(fails) ? "failed" : checks.some((check) => check.status === "ungraded") ? "ungraded" : "passed";
}

const RESULTS = new Map([
  ...["failed", "passed", "ungraded"].map((name) => [name, { label: name, fits: (attempt) => machineResult(attempt) === name }]),
  ["left", { label: "misses left", fits: (attempt) => leftIn(attempt).length > 0 }],
  ["left-for-me", { label: "misses left for me", fits: (attempt) => leftIn(attempt).length > 0 }],
  ["reviewed", { label: "with a decision", fits: (attempt) => decisions.has(attempt.id) }],
  ["disputed", { label: "disputed", fits: (attempt) => progressOf(attempt).disputed > 0 }],
  ["stale", { label: "with a stale decision", fits: (attempt) => decisions.get(attempt.id)?.some((decision) => isStale(decision, attempt)) }],
]);
const hasResult = (attempt) => !RESULTS.has(filters.get("result")) || RESULTS.get(filters.get("result")).fits(attempt);

// Those that fit the filters. The open one keeps its place among them, even once it has been decided.
const listed = () => [...attempts.values()].filter((attempt) => attempt.id === open?.attempt.id || (inScope(attempt) && hasResult(attempt)));

function offerFilters() {
  const offered = Object.fromEntries([...$("filters").elements].map((select) => [select.name, new Set()]));
  for (const attempt of attempts.values()) {
    for (const name of ["model", "exam", "area", "engagement"]) offered[name].add(attempt[name]);
    for (const check of attempt.checks) {
      offered.check.add(check.name);
      for (const trap of check.traps) offered.trap.add(trap);
    }
  }
  for (const select of $("filters").elements) {
    const options = select.name === "result" ? [...RESULTS].map(([value, { label }]) => [value, label]) : [...offered[select.name]].sort().map((value) => [value, value]);
    fill(select, [["", "All"], ...options].map(([value, label]) => h("option", { value }, label)));
    select.onchange = () => (location.hash = address({ [select.name]: select.value }));
  }
}

function verdictOf(score) {
  if (score.ungraded) return h("b", { className: "ungraded" }, "Ungraded");
  return [h("b", { className: score.strict ? "met" : "missed" }, score.strict ? "Pass" : "Fail"), ` ${percent(score.partial)}`];
}

const solverOf = (attempt) => [attempt.model, attempt.outside && tag("sat outside")];

function showFailing(scope) {
  const tally = new Map();
  for (const attempt of scope) {
    for (const check of checksInView(attempt)) {
      const counts = tally.get(check.name) ?? tally.set(check.name, [0, 0]).get(check.name);
      counts[0] += fails(check);
      counts[1] += check.status !== "ungraded";
    }
  }
  const failing = [...tally].filter(([, [missed]]) => missed).sort(([, a], [, b]) => b[0] / b[1] - a[0] / a[1] || b[0] - a[0]);
  const link = (check) => h("a", { href: address({ check, result: "failed" }) }, check);
  const worst = failing.slice(0, 20).map(([name, [missed, of]]) => [link(name), `${missed} of ${of}`]);
  fill($("failing"), worst.length ? table(["Check", "Missed"], worst, 1) : nothing("None was missed."));
}

function showList() {
  const focused = document.activeElement.id;
  for (const select of $("filters").elements) select.value = filters.get(select.name) ?? "";
  const scope = [...attempts.values()].filter(inScope);
  showFailing(scope);
  const misses = scope.flatMap((attempt) => checksInView(attempt).filter(fails).map((check) => outcomeOf(attempt, check)));
  fill($("backlog"), howFar({ decided: misses.filter(Boolean).length, misses: misses.length }));

  const found = scope.filter(hasResult);
  fill($("count"), `${figure(found.length)} of ${figure(attempts.size)} attempts`);
  const rows = found.slice(0, shown).map((attempt) => {
    const progress = progressOf(attempt);
    return [
      [h("a", { href: address({ attempt: attempt.id }), id: `to-${attempt.id}` }, attempt.title), attempt.exam !== "workpapers" && tag(attempt.exam)],
      solverOf(attempt), attempt.epoch, verdictOf(attempt),
      [progress.score ? verdictOf(progress.score) : progress.misses ? howFar(progress) : "–", progress.disputed > 0 && warning("disputed")],
      percent(attempt.reviewability), attempt.calls,
    ];
  });
  fill($("attempts"), table(["Workpaper", "Model", "Attempt", "Machine", "Reviewed", "Reviewability", "Calls"], rows, 2));
  $("more").hidden = found.length <= shown;
  if (focused.startsWith("to-")) $(focused)?.focus();
}
