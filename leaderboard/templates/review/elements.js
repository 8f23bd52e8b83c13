"use strict";
// Text from a model, a workbook or a reviewer reaches the page only as text nodes, through h() and fill().

const $ = (id) => document.getElementById(id);
const percent = (share) => (share == null ? "–" : `${Math.floor(share * 100 + 1e-9)}%`);
const words = (name) => name.replaceAll("_", " ");
const figure = (number) => number.toLocaleString("en");
const counted = (number, one, many = `${one}s`) => `${figure(number)} ${number === 1 ? one : many}`;

function fill(element, ...children) {
  const contents = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) contents.append(child);
  element.replaceChildren(contents);
  return element;
}

function h(tag, properties, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), children);
}

const tag = (text) => [" ", h("span", { className: "tag" }, text)];
const warning = (text) => [" ", h("span", { className: "tag warn" }, text)];
const action = (label, onclick) => h("button", { type: "button", className: "link", onclick }, label);
const nothing = (text) => h("p", { className: "empty" }, text);
const say = (text) => fill($("message"), text);
const complain = (error) => say(error.message);

function table(headers, rows, figuresFrom = Infinity) {
  const cells = (name, row) => h("tr", {}, row.map((cell, n) => h(name, { className: n >= figuresFrom ? "figure" : "" }, cell)));
  return h("table", { className: "rows" }, h("thead", {}, cells("th", headers)), h("tbody", {}, rows.map((row) => cells("td", row))));
}

const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const anyOf = (texts) => (texts.length ? new RegExp(texts.map(literally).join("|"), "gi") : null);
const spans = (text, pattern) => (pattern ? [...text.matchAll(pattern)].map((hit) => [hit.index, hit.index + hit[0].length]) : []);

// A stretch of text with its hits marked. Where a link cuts a hit in two, the first half is its "start".
function marked(text, hits, from = 0, to = text.length) {
  const parts = [];
  for (const [start, end] of hits.filter((hit) => hit[1] > from && hit[0] < to)) {
    parts.push(text.slice(from, Math.max(from, start)));
    parts.push(h("mark", { className: start >= from ? "start" : "" }, text.slice(Math.max(from, start), Math.min(to, end))));
    from = Math.min(to, end);
  }
  return [parts, text.slice(from, to)];
}

function afterTyping(input, act) {
  let timer;
  input.oninput = () => (clearTimeout(timer), (timer = setTimeout(act, 150)));
}
