// The workbook, as the grader saw it.

const letters = (column) => (column > 26 ? letters(Math.floor((column - 1) / 26)) : "") + String.fromCharCode(65 + ((column - 1) % 26));
const upTo = (length) => Array.from({ length }, (_, n) => n + 1);
const HIDDEN = "It is hidden in the workbook, so the grader did not read it.";

// By address, how each graded cell fared. One that we failed to compute is neither right nor wrong.
function gradedCells(sheet) {
  const marks = new Map();
  for (const check of sheet.file === open.detail.file ? open.detail.checks : []) {
    for (const cell of check.cells.filter((each) => each.sheet === sheet.name && each.cell)) {
      const look = cell.ok ? "right" : check.status === "ungraded" ? "unknown" : "wrong";
      if ((marks.get(cell.cell)?.look ?? "right") === "right") marks.set(cell.cell, { look, reason: cell.reason });
    }
  }
  return marks;
}

function sheetTable(sheet) {
  const marks = gradedCells(sheet);
  const written = new Map(sheet.cells.map((cell) => [letters(cell[1]) + cell[0], cell]));
  const markedRows = [...marks.keys()].map((at) => Math.min(1000, +at.replace(/\D+/, "")));
  const height = sheet.cells.reduce((most, [row]) => Math.max(most, row), Math.max(1, ...markedRows));
  const width = sheet.cells.reduce((most, [, column]) => Math.max(most, column), Math.max(1, ...sheet.merged.map((area) => area[3])));
  const [merged, covered] = [new Map(), new Set()];
  for (const [top, left, bottom, right] of sheet.merged) {
    for (let row = top; row <= bottom; row++) for (let column = left; column <= right; column++) covered.add(letters(column) + row);
    merged.set(letters(left) + top, { rowSpan: bottom - top + 1, colSpan: right - left + 1 });
  }
  const [hiddenRows, hiddenColumns] = [new Set(sheet.hidden_rows), new Set(sheet.hidden_columns)];
  const cellAt = (row, column) => {
    const at = letters(column) + row;
    if (covered.has(at) && !merged.has(at)) return null;
    const [[, , text, formula, numeric, bold], mark] = [written.get(at) ?? [], marks.get(at)];
    const concealed = sheet.hidden || hiddenRows.has(row) || hiddenColumns.has(column);
    const className = [numeric && "number", bold && "bold", mark?.look, concealed && "concealed"].filter(Boolean).join(" ");
    const title = [formula, mark?.reason, concealed && HIDDEN].filter(Boolean).join("  ·  ");
    const cell = h("td", { className, ...merged.get(at), title }, text && (numeric ? text : cited(text)));
    cell.dataset.at = at;
    return cell;
  };
  const header = (label, hidden, style = "") => h("th", { className: hidden ? "concealed" : "", style }, label, hidden && " hidden");
  const margin = hiddenRows.size ? 72 : 36;
  const pixels = upTo(width).map((column) => Math.min(320, Math.max(hiddenColumns.has(column) ? 80 : 40, (sheet.widths[column] ?? 10) * 5.5 + 32)));
  return h(
    "table",
    { className: "sheet", style: `width: ${pixels.reduce((a, b) => a + b, margin)}px`, onclick: ({ target }) => target.dataset.at && choose(target.dataset.at) },
    h("tr", {}, header("", false, `width: ${margin}px`), pixels.map((each, n) => header(letters(n + 1), hiddenColumns.has(n + 1), `width: ${each}px`))),
    upTo(height).map((row) => h("tr", {}, header(row, hiddenRows.has(row)), upTo(width).map((column) => cellAt(row, column)))),
  );
}

function showSheet(sheet) {
  const { detail } = open;
  const nameOf = (each) => (each.file === detail.file ? "" : "Under review: ") + each.name + (each.hidden ? " (hidden)" : "");
  if (!open.sheet) fill($("sheets"), detail.sheets.map((each) => h("button", { onclick: () => showSheet(each) }, nameOf(each))));
  open.sheet = sheet;
  [...$("sheets").children].forEach((button, n) => button.setAttribute("aria-pressed", detail.sheets[n] === sheet));
  fill($("cell"), sheet?.truncated ? "Only the top left of this sheet is shown. Download it for the rest." : "Green cells match the key, and red ones do not. Choose a cell to see its formula.");
  fill($("sheet"), sheet ? sheetTable(sheet) : nothing(detail.unreadable ?? "The workbook cannot be shown.")).scrollTo(0, 0);
}

function choose(at) {
  $("sheet").querySelector(".current")?.classList.remove("current");
  const cell = at && $("sheet").querySelector(`[data-at="${CSS.escape(at)}"]`);
  cell?.classList.add("current");
  if (at) fill($("cell"), h("b", {}, `${open.sheet.name}!${at}`), "  ", cell ? cited(cell.title || cell.textContent) : "is outside the part that is shown.");
}

const revealCell = () => $("sheet").querySelector(".current")?.scrollIntoView({ block: "center", inline: "nearest" });

// With no cell to outline, as for a row that is missing, `why` says so.
function goTo(name, at, why = "") {
  const named = open.detail.sheets.filter((each) => each.name === name);
  const sheet = named.find((each) => each.file === open.detail.file) ?? named[0];
  if (sheet && sheet !== open.sheet) showSheet(sheet);
  choose(sheet && at ? at : null);
  if (sheet && at) revealCell();
  else fill($("cell"), why);
}
