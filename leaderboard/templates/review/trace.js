// The trace: what the agent said, thought and was told, and each call with its output. A part is drawn when it is unfolded.

const SPEAKERS = { agent: "Agent", reasoning: "Reasoning", harness: "Told" };
const FEW_CALLS = 6;
let trace = { parts: [], hits: [], at: 0, sought: null };

function tracePart(className, label, pieces, unfolded) {
  const [body, count] = [h("div", {}), h("span", { className: "tag warn", hidden: true })];
  const gist = h("span", { className: "gist" }, pieces[0].text.slice(0, 300).replace(/\s+/g, " "));
  const element = h("details", { className }, h("summary", {}, h("b", {}, label), gist, count), body);
  let drawn;
  const draw = () => {
    if (!element.open || drawn === trace.sought) return;
    drawn = trace.sought;
    fill(body, pieces.map((piece) => h(piece.kind === "words" ? "p" : "pre", { className: piece.kind }, cited(piece.text, trace.sought))));
  };
  Object.assign(element, { ontoggle: draw, open: unfolded });
  return { element, pieces, count, draw };
}

function showTrace() {
  const { steps, closing } = open.detail;
  const spoken = ({ by, text }) => tracePart(by, SPEAKERS[by], [{ kind: "words", text }], by !== "reasoning");
  const call = ({ tool, command, output }, n) => {
    const pieces = [{ kind: "command", text: command }, { kind: "output", text: output }];
    return tracePart("call", `${n + 1}. ${words(tool)}`, pieces, steps.length <= FEW_CALLS);
  };
  const parts = [...steps.flatMap((step, n) => [...step.before.map(spoken), call(step, n)]), ...closing.map(spoken)];
  trace = { parts, hits: [], at: 0, sought: null };
  $("in-trace").value = "";
  // A new element, as one that is out of sight cannot be scrolled back to its top.
  $("steps").replaceWith(fill($("steps").cloneNode(), parts.length ? parts.map((part) => part.element) : nothing("The workbook was handed in with no trace.")));
  searchTrace();
}

function searchTrace() {
  const text = $("in-trace").value.trim();
  Object.assign(trace, { sought: anyOf(text.length > 1 ? [text] : []), hits: [], at: -1 });
  for (const part of trace.parts) {
    const hits = part.pieces.flatMap((piece) => spans(piece.text, trace.sought));
    hits.forEach((_, n) => trace.hits.push([part, n]));
    fill(part.count, counted(hits.length, "match", "matches")).hidden = !hits.length;
    part.draw();
  }
  fill($("hits"), trace.sought ? "No match" : counted(open.detail.steps.length, "call"));
  stepThroughHits(1);
}

function stepThroughHits(step) {
  if (!trace.hits.length) return;
  trace.at = (trace.at + step + trace.hits.length) % trace.hits.length;
  const [part, n] = trace.hits[trace.at];
  part.element.open = true;
  part.draw();
  $("steps").querySelector("mark.current")?.classList.remove("current");
  const mark = part.element.querySelectorAll("mark.start")[n];
  mark.classList.add("current");
  mark.scrollIntoView({ block: "center", inline: "nearest" });
  fill($("hits"), `${figure(trace.at + 1)} of ${figure(trace.hits.length)}`);
}

function seekInTrace(text) {
  $("in-trace").value = text;
  showPane("trace");
  searchTrace();
}

const foldTrace = (folded) => trace.parts.forEach((part) => ((part.element.open = !folded), part.draw()));
