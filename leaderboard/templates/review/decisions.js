// Decisions. Each goes first to its own entry in the browser's storage, so that two tabs lose nothing. It stays
// there until the server has it or, in a copy, for good. The rules are those of reports/decisions.py.

const [STORED, SAVED] = ["tieout-decision:", "tieout-saved:"];
const draftOf = (attempt, check) => `tieout-draft:${attempt.id}:${check.id}`;
const person = (name) => name.trim().toLowerCase().split(/\s+/).join(" ");

let registered = []; // those that came with the logs
let decisions = new Map(); // by attempt, oldest first

function stored() {
  const all = Object.keys(storage).filter((name) => name.startsWith(STORED)).map((name) => JSON.parse(storage[name]));
  return all.filter((decision) => attempts.has(decision.attempt)).sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

const unsaved = () => stored().filter((decision) => !storage[SAVED + decision.id]);

function gatherDecisions(fromLogs = registered) {
  registered = fromLogs;
  const byId = new Map([...stored(), ...registered].map((decision) => [decision.id, decision]));
  decisions = new Map();
  for (const decision of [...byId.values()].sort((a, b) => Date.parse(a.at) - Date.parse(b.at))) {
    decisions.set(decision.attempt, [...(decisions.get(decision.attempt) ?? []), decision]);
  }
  const count = unsaved().length;
  fill($("unsaved"), count > 0 && `${counted(count, "decision")} not yet saved`);
}

function isStale(decision, attempt) {
  if ("stale" in decision) return decision.stale;
  const sameQuestion = decision.key === attempt.key || (decision.basis && decision.basis === attempt.bases?.[decision.check]);
  return !sameQuestion || decision.status !== attempt.checks.find((check) => check.id === decision.check)?.status;
}

const historyOf = (attempt, check) => (decisions.get(attempt.id) ?? []).filter((decision) => decision.check === check.id);

// Each reviewer's last word.
function inForce(attempt, check) {
  const current = historyOf(attempt, check).filter((decision) => !isStale(decision, attempt));
  return [...new Map(current.map((decision) => [person(decision.reviewer), decision])).values()];
}

function outcomeOf(attempt, check) {
  if (!decisions.has(attempt.id)) return null;
  const verdicts = new Set(inForce(attempt, check).map((decision) => decision.verdict));
  return verdicts.size > 1 ? "disputed" : verdicts.has("overrule") ? "overruled" : verdicts.has("agree") ? "agreed" : null;
}

function isLeft(attempt, check) {
  if (check.status !== "missed") return false;
  if (filters.get("result") !== "left-for-me") return !outcomeOf(attempt, check);
  return !inForce(attempt, check).some((decision) => person(decision.reviewer) === person($("reviewer").value));
}

// The reviewed score is given only once every miss is settled.
function progressOf(attempt) {
  const checks = attempt.checks.filter((check) => check.status !== "not_applicable");
  const outcomes = checks.map((check) => outcomeOf(attempt, check));
  const misses = outcomes.filter((_, n) => checks[n].status === "missed");
  const [decided, disputed] = [misses.filter(Boolean).length, outcomes.filter((each) => each === "disputed").length];
  const met = checks.filter((check, n) => (check.status === "met") !== (outcomes[n] === "overruled")).length;
  const settled = outcomes.some(Boolean) && decided === misses.length && !disputed && !attempt.ungraded;
  return { misses: misses.length, decided, disputed, score: settled && { strict: met === checks.length, partial: met / checks.length } };
}

const howFar = ({ decided, misses }) => `${figure(decided)} of ${counted(misses, "miss", "misses")} decided`;

async function decide(attempt, check, verdict, reason) {
  const reviewer = $("reviewer").value.trim();
  const lacking = !reviewer ? $("reviewer") : verdict === "overrule" && !reason.value.trim() ? reason : null;
  if (lacking) {
    lacking.focus();
    return say(reviewer ? "Give a reason for overruling the check." : "Enter your name first.");
  }
  const decision = {
    version: 2, id: crypto.randomUUID(), attempt: attempt.id, check: check.id, key: attempt.key, basis: check.basis,
    status: check.status, verdict, reviewer, reason: reason.value.trim(), at: new Date().toISOString(),
  };
  storage[STORED + decision.id] = JSON.stringify(decision);
  delete storage[draftOf(attempt, check)];
  reason.value = "";
  reason.closest("[data-check]").querySelector("summary").focus();
  say("");
  await syncDecisions();
}

let syncing = Promise.resolve();

// One exchange at a time, so that a reviewer's decisions arrive in the order in which they were made.
function syncDecisions() {
  const show = () => (gatherDecisions(), open ? showDecisions() : $("list").hidden || showList());
  if (open) show();
  syncing = syncing.then(async () => {
    if (!SERVED) return;
    for (const decision of stored()) await send(decision);
    registered = await load("decisions");
  }).catch(complain).then(show);
  return syncing;
}

async function send(decision) {
  try {
    registered = await load("decisions", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(decision) });
    delete storage[STORED + decision.id];
  } catch (error) {
    if (error instanceof Unreachable || error.status >= 500) throw error;
    // It will never be accepted, so its reason goes back to being a draft.
    delete storage[STORED + decision.id];
    if (decision.reason) storage[draftOf({ id: decision.attempt }, { id: decision.check })] = decision.reason;
    await readIndex();
    await route();
    say(`The decision on ${decision.check} was not saved. ${error.message}`);
  }
}

function saveDecisions() {
  const saved = { version: 2, decisions: stored() };
  const href = URL.createObjectURL(new Blob([JSON.stringify(saved, null, 1)], { type: "application/json" }));
  h("a", { href, download: "tieout-decisions.json" }).click();
  for (const decision of saved.decisions) storage[SAVED + decision.id] = "yes";
  syncDecisions();
}
