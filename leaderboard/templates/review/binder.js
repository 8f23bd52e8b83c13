// The binder: a link on every path that is cited, a search of names and contents, and a document on show.

const MOST_LINES = 600;
const FILE_NAME = /(?<![\w.\\/-])[\w.\\/-]*\w/g;

// A file may be cited by any ending of its path, in any case, with or without its extension.
// In the field, each attempt has documents of its own beside the company's.
async function readBinder(name, onRequest = []) {
  if (!name) return null;
  const shared = await loadOnce(name);
  if (shared.endings && !onRequest.length) return shared;
  const binder = onRequest.length ? { ...shared, files: [...onRequest, ...shared.files] } : shared;
  binder.endings = new Map();
  for (const file of binder.files) {
    const parts = file.path.toLowerCase().split("/");
    for (const ending of parts.map((_, n) => parts.slice(n).join("/"))) {
      const stem = ending.replace(/\.\w+$/, "");
      for (const name of new Set([ending, /[a-z].*[\d_/-]|[\d_/-].*[a-z]/.test(stem) ? stem : ending])) {
        binder.endings.set(name, [...(binder.endings.get(name) ?? []), file]);
      }
    }
  }
  const unusual = [...binder.endings.keys()].filter((name) => /[^\w./-]/.test(name)).sort((a, b) => b.length - a.length);
  binder.pattern = new RegExp([...unusual.map((name) => `(?<![\\w-])(?:binder/)?${literally(name)}`), FILE_NAME.source].join("|"), "gi");
  return binder;
}

async function textsOf(binder) {
  const own = binder.files.filter((file) => "text" in file).map((file) => [file.path, file]);
  return { ...(await loadOnce(binder.texts)), ...Object.fromEntries(own) };
}

const filesNamed = (text) => open.binder.endings.get(text.toLowerCase().replaceAll("\\", "/").replace(/^(.*\/)?binder\/|^\.+\//, ""));

// With a modifier key the browser does as it would with any link, such as open a tab.
function documentLink(file, label = file.path) {
  const onclick = (event) => event.ctrlKey || event.metaKey || event.shiftKey || (event.preventDefault(), showDocument(file));
  return h("a", { href: file.link, onclick }, label);
}

// Text with each document that it cites linked, and each hit of `sought` marked.
function cited(text, sought = null) {
  const [parts, hits] = [[], spans(text, sought)];
  let done = 0;
  for (const [start, end] of spans(text, open.binder?.pattern)) {
    const [name, files] = [text.slice(start, end), filesNamed(text.slice(start, end))];
    if (!files) continue;
    const label = marked(text, hits, start, end);
    parts.push(marked(text, hits, done, start), files.length > 1 ? action(label, () => seekInBinder(name)) : documentLink(files[0], label));
    done = end;
  }
  return [parts, marked(text, hits, done)];
}

// An amount is found with or without its commas and its last zeros, since a workbook holds neither.
function termPattern(term) {
  const amount = term.match(/^\$?(\d[\d,]*)\.(\d*?)0*$/) ?? term.match(/^\$?(\d+(?:,\d{3})+)()$/);
  if (!amount) return literally(term);
  return `(?<!\\d)${[...amount[1].replaceAll(",", "")].join(",?")}${amount[2] ? `\\.${amount[2]}0*` : "(?:\\.0+)?"}(?!\\.?\\d)`;
}

// What was typed as a phrase, where any of the texts holds it, and otherwise as words that must all be there.
function soughtIn(texts) {
  const terms = $("in-binder").value.split(/\s+/).filter(Boolean).map(termPattern);
  const phrase = new RegExp(terms.join("\\s+"), "i");
  const needed = texts.some((text) => phrase.test(text)) ? [phrase] : terms.map((term) => new RegExp(term, "i"));
  return { holds: (text) => needed.every((each) => each.test(text)), sought: terms.length ? new RegExp(needed.map((each) => each.source).join("|"), "gi") : null };
}

let binderTurn = 0; // contents load slowly, and must not replace what was asked for since

function seekInBinder(text) {
  $("in-binder").value = text;
  showPane("binder");
  return listDocuments();
}

function excerpt(text, sought) {
  const at = text.search(sought);
  const around = at < 0 ? "" : `…${text.slice(Math.max(0, at - 60), at + 120).replace(/\s+/g, " ")}…`;
  return around && h("small", {}, marked(around, spans(around, sought)));
}

async function listDocuments() {
  const [{ binder, detail }, typed, turn] = [open, $("in-binder").value.trim(), ++binderTurn];
  $("viewing").hidden = true;
  fill($("found"), binder && typed && "Searching…");
  if (!binder) return fill($("documents"), nothing("No binder here matches the log's fingerprint. If it is your own, pass --content."));
  const texts = typed ? await textsOf(binder).catch((error) => (complain(error), {})) : {};
  if (turn !== binderTurn) return;
  const whole = (file) => `${file.path}\n${texts[file.path]?.text ?? ""}`;
  const { holds, sought } = soughtIn(binder.files.map(whole));
  // By name first. Then the shortest, as a letter about one party says more of it than a ledger that lists them all.
  const byContents = binder.files.filter((file) => holds(whole(file))).sort((a, b) => whole(a).length - whole(b).length);
  const found = new Set([...binder.files.filter((file) => holds(file.path)), ...byContents]);
  const cut = Object.values(texts).filter((each) => each.cut).length;
  fill($("found"), `${figure(found.size)} of ${counted(binder.files.length, "document")}`, cut > 0 && `; only the start of ${cut} was searched`);
  fill($("documents"), h("ul", {}, [...found].map((file) => h(
    "li",
    {},
    documentLink(file, marked(file.path, spans(file.path, sought))),
    detail.held_back?.includes(file.path) && tag("held back until asked for"),
    file.obtained === false && tag("not obtained in this attempt"),
    sought && excerpt(texts[file.path]?.text ?? "", sought),
  )))).scrollTo(0, 0);
}

// Of a long document: its headings and the lines that were sought or, with no search, its start.
function documentText(file, { text, cut }) {
  if (!text.trim()) return nothing("It has no text that can be shown here. Open or download it.");
  const [all, sought] = [text.split("\n"), soughtIn([text]).sought];
  const narrowed = all.length > MOST_LINES && sought && text.search(sought) >= 0;
  const lines = all.filter((line, n) => !narrowed || n < 8 || line.search(sought) >= 0).slice(0, MOST_LINES);
  const mark = (part) => marked(part, spans(part, sought));
  return [
    (cut || lines.length < all.length) && h("p", { className: "notice" }, `${counted(lines.length, "line")} of ${figure(all.length)}${cut ? " or more" : ""}. Search for others, or download it.`),
    /\.xlsx?$/i.test(file.path)
      ? h("table", {}, lines.map((line) => h("tr", {}, line.split("\t").map((cell, _, row) => h("td", { colSpan: row.length > 1 ? 1 : 50 }, mark(cell))))))
      : h("pre", { className: /\.docx$/i.test(file.path) ? "prose" : "" }, mark(lines.join("\n"))),
  ];
}

async function showDocument(file, asText = false) {
  const [turn, isPdf] = [++binderTurn, /\.pdf$/i.test(file.link)];
  const framed = isPdf && navigator.pdfViewerEnabled;
  showPane("binder");
  $("viewing").hidden = false;
  fill(
    $("viewing"),
    action("← All documents", listDocuments), h("b", {}, file.path), h("span", { className: "push" }),
    framed && action(asText ? "As printed" : "As text", () => showDocument(file, !asText)),
    /\.(pdf|txt|png|jpe?g)$/i.test(file.link) && h("a", { href: file.link, target: "_blank", rel: "noopener" }, "Open in a tab"),
    // From a folder, a browser would show such a file in place of this page.
    h("a", { href: file.link, download: file.path.split("/").pop(), target: SERVED ? "" : "_blank" }, "Download"),
  );
  if (/\.(png|jpe?g)$/i.test(file.link)) return fill($("documents"), h("img", { src: file.link, alt: file.path }));
  if (framed && !asText) return fill($("documents"), h("iframe", { src: `${file.link}#navpanes=0&view=FitH`, title: file.path }));
  fill($("documents"), nothing("Reading the binder…"));
  const texts = await textsOf(open.binder).catch(complain);
  if (turn !== binderTurn) return;
  fill($("documents"), texts ? documentText(file, texts[file.path]) : action("Try again", () => showDocument(file, asText))).scrollTo(0, 0);
  $("documents").querySelector("mark")?.scrollIntoView({ block: "center", inline: "nearest" });
}
