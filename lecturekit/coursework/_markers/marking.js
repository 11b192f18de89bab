// The marking page. Every piece of HTML in its data was sanitised when the page was written.
"use strict";

const element = (id) => document.getElementById(id);
const page = JSON.parse(element("data").textContent);
const pointsBox = element("points");
const commentBox = element("comment");
const STORAGE_KEY = `lecturekit-marking-${page.page}`;
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

// `copy` tells this browser's saved files from those of anyone else who was sent the same page.
let state = { copy: Math.random().toString(36).slice(2), edits: {}, banks: {}, clock: 0, savedAt: 0, place: null };
let place = 0;

function recall() {
  try {
    state = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? state;
  } catch {
    element("no-storage").hidden = false;
  }
}

// Another tab may have written since, so start from what is stored.
function remember(change) {
  if (element("no-storage").hidden) recall();
  change();
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(state));
  } catch {
    element("no-storage").hidden = false;
  }
}

const marking = (index) => state.edits[index] ?? page.items[index];
// An empty answer has zero without a mark, so it is never left.
const isLeft = (index) =>
  marking(index).points === null && (page.items[index].left || page.items[index].points !== null);
const bank = () => state.banks[page.items[place].question] ?? [];
const commentLines = () => commentBox.value.split("\n").map((line) => line.trim()).filter(Boolean);

function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The number in the mark box: null if it is empty, and NaN if it is no mark for this question.
function typedPoints() {
  const text = pointsBox.value.trim().replace(",", ".");
  if (text === "") return null;
  return /^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= page.items[place].maximum ? Number(text) : NaN;
}

function record() {
  const points = typedPoints();
  const wrong = Number.isNaN(points);
  element("problem").textContent = wrong ? `Give a number from 0 to ${page.items[place].maximum}.` : "";
  pointsBox.setAttribute("aria-invalid", wrong);
  remember(() => {
    state.clock += 1;
    state.edits[place] = { points: wrong ? null : points, comment: commentBox.value.trim(), edited: state.clock };
  });
  showProgress();
  showBank();
}

function showProgress() {
  const left = page.items.filter((_, index) => isLeft(index)).length;
  element("left").textContent = left ? `${left} of ${page.items.length} left` : `All ${page.items.length} marked`;
  const unsaved = Object.values(state.edits).filter((edit) => edit.edited > state.savedAt).length;
  element("saved").textContent = unsaved ? `${unsaved} not yet saved to a file` : state.savedAt ? "Saved" : "";
  page.items.forEach((item, index) => {
    const points = isLeft(index) ? "to do" : (marking(index).points ?? 0);
    element("jump").options[index].text = `${item.question} · ${item.id} · ${points}`;
  });
  element("jump").selectedIndex = place;
}

function showBank() {
  const used = commentLines();
  const rows = bank().map((text, index) => {
    const use = make("button", { tabIndex: -1, onclick: () => reuse(index) }, make("kbd", {}, LETTERS[index] ?? "·"), ` ${text}`);
    use.setAttribute("aria-pressed", used.includes(text));
    const drop = make("button", { ariaLabel: `Forget: ${text}`, onclick: () => setBank(bank().filter((other) => other !== text)) }, "×");
    return make("li", {}, use, drop);
  });
  element("bank").replaceChildren(...rows);
}

function setBank(comments) {
  remember(() => (state.banks[page.items[place].question] = comments));
  showBank();
}

function keepForReuse() {
  const line = commentLines().at(-1);
  if (line && !bank().includes(line)) setBank([...bank(), line]);
  pointsBox.focus();
}

// Add a kept comment, or take it out if it is there.
function reuse(index) {
  const text = bank()[index];
  if (text === undefined) return;
  const lines = commentLines();
  commentBox.value = (lines.includes(text) ? lines.filter((line) => line !== text) : [...lines, text]).join("\n");
  record();
  pointsBox.focus();
}

function showEvidence(student) {
  const outputs = student.outputs.map(({ code, shown }) => {
    const folded = make("details", {}, make("summary", {}, "Code"), make("pre", {}, code));
    return make("div", {}, make("div", { className: "theirs", innerHTML: shown }), folded);
  });
  element("outputs").replaceChildren(...(outputs.length ? outputs : ["The notebook was handed in with no outputs."]));
  const rows = student.values.map(([name, theirs, right]) => {
    const agree = theirs === right || Math.abs(theirs - right) <= 1e-3 * Math.abs(right);
    const cell = make("td", { className: agree ? "" : "differs" }, agree ? theirs : `${theirs} ≠`);
    return make("tr", {}, make("td", {}, name), cell, make("td", {}, right));
  });
  element("values").replaceChildren(...rows);
  element("numbers").hidden = rows.length === 0;
  element("printed").textContent = student.printed && `The solution prints:\n${student.printed}`;
  element("tests").textContent = student.tests && `Tests: ${student.tests}`;
}

function show(index) {
  place = index;
  remember(() => (state.place = place));
  const item = page.items[place];
  const student = page.students[item.id];
  const question = page.questions[item.question];
  element("who").textContent = `${question.title} · ${student.name ? `${student.name} (${item.id})` : item.id}`;
  element("doubt").textContent = `${item.doubt}. Mark it again.`;
  element("doubt").hidden = !item.doubt;
  element("answer").innerHTML = item.answer || "<p><em>No answer. It has zero unless you give a mark.</em></p>";
  element("notes").innerHTML = question.notes;
  element("prompt").innerHTML = question.prompt;
  element("maximum").textContent = item.maximum;
  element("problem").textContent = "";
  showEvidence(student);
  pointsBox.value = marking(place).points ?? "";
  pointsBox.removeAttribute("aria-invalid");
  commentBox.value = marking(place).comment;
  showProgress();
  showBank();
  element("work").scrollTop = 0;
  pointsBox.focus();
  pointsBox.select();
}

function move(index) {
  if (Number.isNaN(typedPoints())) pointsBox.select();
  else if (index >= 0 && index < page.items.length) show(index);
}

function nextLeft() {
  const order = page.items.map((_, step) => (place + 1 + step) % page.items.length);
  const next = order.find(isLeft);
  if (next === undefined && !Number.isNaN(typedPoints())) element("save").focus();
  else move(next ?? place);
}

function save() {
  remember(() => (state.savedAt = state.clock));
  const marks = Object.entries(state.edits).map(([index, edit]) => {
    const { id, question, version, submission, maximum } = page.items[index];
    return { id, question, version, submission, maximum, ...edit };
  });
  const saved = { format: 1, assignment: page.assignment, page: page.page, copy: state.copy, marker: page.marker, marks };
  const href = URL.createObjectURL(new Blob([JSON.stringify(saved, null, 1)], { type: "application/json" }));
  make("a", { href, download: `${[page.assignment, "marks", page.marker].filter(Boolean).join("-")}.json` }).click();
  showProgress();
}

function actionFor(event) {
  const command = event.ctrlKey || event.metaKey;
  const typing = event.target === pointsBox || event.target === commentBox;
  const scroll = (pages) => () => element("work").scrollBy(0, 0.8 * pages * element("work").clientHeight);
  if (command && event.key === "s") return save;
  if (!typing || event.altKey || event.isComposing) return undefined;
  if (event.key === "Enter") return command ? keepForReuse : event.shiftKey ? undefined : nextLeft;
  if (event.key === "PageDown") return scroll(1);
  if (event.key === "PageUp") return scroll(-1);
  if (event.target !== pointsBox || command) return undefined;
  if (event.key === "ArrowDown") return () => move(place + 1);
  if (event.key === "ArrowUp") return () => move(place - 1);
  return /^[a-z]$/.test(event.key) ? () => reuse(LETTERS.indexOf(event.key)) : undefined;
}

function start() {
  recall();
  element("jump").append(...page.items.map(() => make("option")));
  element("jump").addEventListener("change", (event) => show(event.target.selectedIndex));
  element("save").addEventListener("click", save);
  pointsBox.addEventListener("input", record);
  commentBox.addEventListener("input", record);
  document.addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (action) {
      event.preventDefault();
      action();
    }
  });
  window.addEventListener("beforeunload", (event) => {
    if (!element("no-storage").hidden && state.clock > state.savedAt) event.preventDefault();
  });
  show(state.place ?? Math.max(0, page.items.findIndex((item) => item.left)));
}

if (page.items.length) start();
else document.querySelector("main").textContent = "There is nothing to mark.";
