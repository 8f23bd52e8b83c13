// Data: fetched from the server or, in a copy, loaded as scripts.

const SERVED = document.body.dataset.served === "true";
const RETRY_MILLISECONDS = 1500;
class Unreachable extends Error {}

let attempts = new Map(); // by id
let filters = new URLSearchParams();
let open = null; // { attempt, detail, binder, sheet, check }

// A browser may forbid storage, and then work lasts as long as the tab.
const storage = (() => {
  try {
    return localStorage ?? {};
  } catch {
    return {};
  }
})();

const awaited = new Map();
window.delivered = (name, value) => awaited.get(name).splice(0).forEach((resolve) => resolve(value));

async function load(name, options) {
  if (!SERVED) {
    return new Promise((resolve, reject) => {
      awaited.set(name, [...(awaited.get(name) ?? []), resolve]);
      const onerror = () => reject(new Error(`${name}.js is missing. Unpack the whole folder before opening it.`));
      document.head.append(h("script", { src: `${name}.js`, onerror }));
    });
  }
  const reply = await fetch(`${name}.json`, options).catch(() => {
    awaitServer();
    throw new Unreachable("The server does not answer. Start tieout review again: this page will carry on, and nothing is lost.");
  });
  if (!reply.ok) throw Object.assign(new Error(await reply.text()), { status: reply.status });
  return reply.json();
}

const loaded = new Map();

function loadOnce(name) {
  if (!loaded.has(name)) loaded.set(name, load(name).catch((error) => (loaded.delete(name), Promise.reject(error))));
  return loaded.get(name);
}

let retry = null;

function awaitServer() {
  retry ??= setTimeout(() => ((retry = null), recover().catch(complain)), RETRY_MILLISECONDS);
}

// The server may have come back with other grades, so the attempt on show is opened again if its own have changed.
async function recover() {
  const grades = (attempt) => attempt && JSON.stringify([attempt.key, attempt.checks]);
  await readIndex();
  say("");
  const wanted = attempts.get(filters.get("attempt"));
  if (open && wanted?.id === open.attempt.id && grades(wanted) === grades(open.attempt)) open.attempt = wanted;
  else await route();
  await syncDecisions();
}

async function readIndex() {
  const index = await load("index");
  attempts = new Map();
  for (const run of index.runs) {
    for (const attempt of run.attempts) {
      const prefix = run.exam.startsWith("review") ? "review" : attempt.task;
      attempt.checks = Object.entries(attempt.checks).map(([id, [status, traps, trapsMissed]]) => ({ id, name: `${prefix}: ${id}`, status, traps, trapsMissed }));
      attempt.ungraded = attempt.checks.some((check) => check.status === "ungraded");
      attempts.set(attempt.id, Object.assign(attempt, { model: run.model, outside: run.outside, exam: run.exam, title: `${attempt.engagement} / ${attempt.task}` }));
    }
  }
  gatherDecisions(index.decisions);
  offerFilters();
  fill(
    $("left-out"),
    index.runs.filter((run) => run.shortfall).map((run) => h("p", { className: "notice" }, `${run.model}. ${run.shortfall}`)),
    Object.entries(index.skipped).map(([name, why]) => h("p", { className: "notice" }, `${name} was skipped. ${why}`)),
  );
}
