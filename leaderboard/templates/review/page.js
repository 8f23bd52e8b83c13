// Which view is on show, and the keys.

const PANES = { w: "workbook", t: "trace", b: "binder", i: "instructions" };

function switchPane(name) {
  for (const pane of Object.values(PANES)) $(pane).hidden = pane !== name;
  for (const button of $("tabs").children) button.setAttribute("aria-pressed", button.value === name);
}

// A narrow window has room for the checks or a pane, and "queue-first" says which.
function showPane(name) {
  $("attempt").classList.toggle("queue-first", name === "queue");
  if (name !== "queue") switchPane(name);
  if (name === "workbook") revealCell();
}

function prose(markdown) {
  return markdown.replace(/^> ?/gm, "").split(/\n{2,}/).map((block) => {
    const parts = block.replace(/^#+ /, "").replace(/\n(?!- )/g, " ").replaceAll("`", "").split("**");
    return h(block.startsWith("#") ? "h4" : "p", {}, parts.map((part, n) => (n % 2 ? h("b", {}, part) : cited(part))));
  });
}

// Where work was left off, or else the first miss of those sought.
function firstCheck() {
  const { attempt, detail } = open;
  const sought = checksInView(attempt);
  const first = attempt.checks.find((check) => storage[draftOf(attempt, check)]) ?? leftIn(attempt)[0] ?? sought.find(fails)
    ?? sought.find((check) => check.status === "ungraded") ?? (filters.get("check") && sought[0]);
  return detail.checks.find((check) => check.id === first?.id);
}

async function showAttempt(id) {
  const slow = setTimeout(() => say("Loading… The first attempt of an engagement may have to generate its binder."), 500);
  const detail = await load(`attempts/${id}`).finally(() => clearTimeout(slow));
  const binder = await readBinder(detail.binder, detail.purchases?.files);
  const status = (check) => detail.checks.find((each) => each.id === check.id)?.status;
  // The server may have been started again, on a log that was regraded.
  if (detail.key !== attempts.get(id).key || attempts.get(id).checks.some((check) => check.status !== status(check))) await readIndex();
  if (filters.get("attempt") !== id) return;
  const attempt = attempts.get(id);
  open = { attempt, detail, binder };
  say("");
  [$("list").hidden, $("attempt").hidden] = [true, false];
  const siblings = listed();
  for (const [link, step] of [["previous", -1], ["next", 1]]) {
    const neighbour = siblings[siblings.indexOf(attempt) + step];
    neighbour ? ($(link).href = address({ attempt: neighbour.id })) : $(link).removeAttribute("href");
  }
  $("back").href = address({ attempt: null });
  fill($("title"), `${attempt.title} · `, solverOf(attempt), ` · attempt ${attempt.epoch}`).focus();
  Object.assign($("download"), { hidden: !detail.annotated, href: detail.annotated_link, download: detail.annotated_link.split("/").pop() });
  $("attempt").classList.add("queue-first");
  if ($("trace").hidden || !$("workbook").hidden) switchPane("workbook");
  showSheet(detail.sheets[0]);
  showTrace();
  $("in-binder").value = "";
  listDocuments();
  $("asked").replaceWith(fill($("asked").cloneNode(), prose(detail.instructions)));
  fill($("checks"), detail.checks.map(checkPanel), sidePanels(detail)).scrollTo(0, 0);
  const first = firstCheck();
  showDecisions();
  if (first) openCheck(first);
  syncDecisions();
}

async function route() {
  filters = new URLSearchParams(location.hash.slice(1));
  if (attempts.has(filters.get("attempt"))) return showAttempt(filters.get("attempt")).catch(complain);
  const left = open?.attempt;
  open = null;
  say(filters.get("attempt") ? "These logs hold no such attempt." : "");
  [$("list").hidden, $("attempt").hidden] = [false, true];
  showList();
  if (left) $(`to-${left.id}`)?.focus();
}

function move(step) {
  const stops = open ? open.detail.checks.filter((check) => !panelOf(check).hidden) : [...$("attempts").querySelectorAll("a")];
  const next = stops[Math.max(0, stops.indexOf(open ? open.check : document.activeElement) + step)];
  if (next) open ? (openCheck(next), showDecisions()) : next.focus();
}

function search() {
  const pane = $("trace").hidden ? "binder" : "trace";
  showPane(pane);
  $(`in-${pane}`).select();
}

// Of the current check, and only while it is unfolded, so that nothing is decided unseen.
const control = (selector) => (open.check && panelOf(open.check).open ? panelOf(open.check).querySelector(selector) : null);

const KEYS = { j: () => move(1), k: () => move(-1), m: nextMiss };
const KEYS_IN_AN_ATTEMPT = {
  ...KEYS,
  ...Object.fromEntries(Object.entries(PANES).map(([key, pane]) => [key, () => showPane(pane)])),
  a: (event) => event.repeat || control("[value=agree]")?.click(),
  o: () => control("textarea")?.focus(),
  n: () => $("next").click(),
  p: () => $("previous").click(),
  "/": search,
  Escape: () => $("back").click(),
};

function onKeyInField(event) {
  const { key, target } = event;
  if (key === "Enter" && target.matches("textarea") && (event.ctrlKey || event.metaKey)) target.parentNode.querySelector("[value=overrule]").click();
  else if (key === "Enter" && target.id === "in-trace") stepThroughHits(event.shiftKey ? -1 : 1);
  else if (key === "Escape" || (key === "Enter" && target.id === "reviewer")) target.blur();
  else return;
  event.preventDefault();
}

function onKey(event) {
  if (event.target.matches("input:not([type=checkbox]), textarea, select")) return onKeyInField(event);
  const act = (open ? KEYS_IN_AN_ATTEMPT : KEYS)[event.key];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act(event);
}

// On paper nothing can be unfolded, so every check that was not met, or was decided, is.
function unfoldForPrint() {
  for (const check of open?.detail.checks ?? []) {
    if (["missed", "ungraded"].includes(check.status) || historyOf(open.attempt, check).length) panelOf(check).open = true;
  }
}

async function start() {
  $("reviewer").value = storage["tieout-reviewer"] ?? "";
  $("reviewer").oninput = () => (storage["tieout-reviewer"] = $("reviewer").value);
  $("more").onclick = () => ((shown += PAGE), showList());
  $("begin").onclick = $("onward").onclick = nextMiss;
  $("only-left").onchange = showDecisions;
  for (const button of $("tabs").children) button.onclick = () => showPane(button.value);
  afterTyping($("in-trace"), () => open && searchTrace());
  afterTyping($("in-binder"), () => open && listDocuments());
  $("hit-before").onclick = () => stepThroughHits(-1);
  $("hit-after").onclick = () => stepThroughHits(1);
  $("fold").onclick = () => foldTrace(true);
  $("unfold").onclick = () => foldTrace(false);
  $("save")?.addEventListener("click", saveDecisions);
  addEventListener("hashchange", route);
  addEventListener("keydown", onKey);
  addEventListener("beforeprint", unfoldForPrint);
  addEventListener("beforeunload", (event) => storage instanceof Storage || !unsaved().length || event.preventDefault());
  // Another tab may have decided something meanwhile. The list is left alone, as a click may be on its way.
  addEventListener("focus", () => open && syncDecisions());
  await readIndex();
  await route();
  if (stored().length) await syncDecisions();
}

start().catch(complain);
