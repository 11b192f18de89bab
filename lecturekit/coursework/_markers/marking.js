// The marking page. Every piece of HTML in its data was sanitised when the page was written.
/* global desk, costOf, ceiling, linesOf, withCost, number */
"use strict";

const element = (id) => document.getElementById(id);
const page = JSON.parse(element("data").textContent);
const pointsBox = element("points");
const commentBox = element("comment");
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const work = desk(page, () => (element("no-storage").hidden = false));

let place = 0;
let settled = null; // the mark before the typing now under way, which a slip must not erase
let arrivedBlank = false;

const current = () => page.items[place];
// An empty answer has zero without a mark, so it is never left.
const isLeft = (item) => work.marking(item).points === null && (item.left || item.points !== null);
const holders = (line) =>
  page.items.filter((item) => item.question === current().question && linesOf(work.marking(item).comment).includes(line));
const nameOf = (item) => (page.students[item.id].name ? `${page.students[item.id].name} (${item.id})` : item.id);

function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function tell(text) {
  element("notice").textContent = text;
  element("notice").hidden = !text;
}

// The number in the mark box: null if it is empty, and NaN if it is no mark for this answer and its comments.
function typedPoints() {
  if (pointsBox.value.trim() === "") return null;
  const points = number(pointsBox.value.trim());
  return points <= ceiling(commentBox.value, current().maximum) || points === settled ? points : NaN;
}

function record() {
  const points = typedPoints();
  work.give(current(), Number.isNaN(points) ? settled : points, commentBox.value.trim());
  showStatus();
}

// A mark that was all that its comments allowed follows them. A lower one, which was typed, stays.
function commentChanged() {
  const { points, comment } = work.marking(current());
  if (costOf(comment) !== costOf(commentBox.value)) {
    const most = ceiling(commentBox.value, current().maximum);
    const follows = points === null || points === ceiling(comment, current().maximum);
    if (follows && arrivedBlank && !costOf(commentBox.value)) settled = null;
    else settled = follows ? most : Math.min(points, most);
    pointsBox.value = settled ?? "";
  }
  record();
}

function showStatus() {
  const [points, cost, { maximum }] = [typedPoints(), costOf(commentBox.value), current()];
  const most = ceiling(commentBox.value, maximum);
  const range = `${cost ? `The comments take off ${cost}. ` : ""}Give a number from 0 to ${most}.`;
  const bare = points !== null && points < most && linesOf(commentBox.value).every(costOf);
  const kept = Number.isNaN(points) && settled !== null ? ` It still has ${settled}.` : "";
  element("problem").textContent = Number.isNaN(points) || points > most ? range + kept : "";
  element("hint").textContent = bare ? "Say why the points were lost." : "";
  pointsBox.setAttribute("aria-invalid", Number.isNaN(points));

  const left = page.items.filter(isLeft).length;
  element("left").textContent = left ? `${left} of ${page.items.length} left` : `All ${page.items.length} marked`;
  element("saved").textContent = work.unsaved() ? `${work.unsaved()} not yet saved to a file` : work.hasSaved() ? "Saved" : "";
  page.items.forEach((item, index) => {
    element("jump").options[index].text = `${item.question} · ${item.id} · ${isLeft(item) ? "to do" : (work.marking(item).points ?? 0)}`;
  });
  element("jump").selectedIndex = place;
  element("bank").replaceChildren(...work.bank(current().question).map(bankRow));
}

function bankRow({ line, dropped }, index) {
  const use = make("button", { tabIndex: -1, onclick: () => reuse(index) }, make("kbd", {}, LETTERS[index] ?? "·"), " ", make("bdi", {}, line));
  use.setAttribute("aria-pressed", linesOf(commentBox.value).includes(line));
  const edit = make("button", { ariaLabel: `Edit: ${line}`, onclick: () => openEditor(line) }, `${holders(line).length} · Edit`);
  const drop = make("button", { ariaLabel: `${dropped ? "Restore" : "Drop"}: ${line}` }, dropped ? "Restore" : "×");
  drop.onclick = () => {
    work.drop(current().question, index, !dropped);
    showStatus();
    pointsBox.focus();
  };
  return make("li", { className: dropped ? "dropped" : "" }, use, edit, drop);
}

function keepForReuse() {
  const line = linesOf(commentBox.value).at(-1);
  if (line) work.keep(current().question, line);
  showStatus();
  pointsBox.select();
  pointsBox.focus();
}

// Add a kept comment, or take it out if it is there.
function reuse(index) {
  const { line, dropped } = work.bank(current().question)[index] ?? { dropped: true };
  const lines = linesOf(commentBox.value);
  if (dropped && !lines.includes(line)) return;
  commentBox.value = (lines.includes(line) ? lines.filter((other) => other !== line) : [...lines, line]).join("\n");
  commentChanged();
  pointsBox.focus();
  if (costOf(line)) pointsBox.select();
}

function openEditor(line) {
  element("wording").value = withCost(line, 0);
  element("cost").value = costOf(line);
  element("bad-edit").textContent = "";
  const rows = holders(line).map((item) => make("li", {}, `${nameOf(item)}: ${work.marking(item).points ?? "no mark"}`));
  element("holders").replaceChildren(...(rows.length ? rows : [make("li", {}, "Nobody yet")]));
  element("apply").onclick = () => {
    const [wording, cost] = [element("wording").value.trim(), number(element("cost").value.trim().replace(/^-/, "") || "0")];
    if (!wording || !(cost <= current().maximum)) {
      element("bad-edit").textContent = `Give some words, and a cost from 0 to ${current().maximum}.`;
      return;
    }
    const before = holders(line).map((item) => [item, work.marking(item).points]);
    if (withCost(wording, cost) !== line) work.revise(current().question, line, withCost(wording, cost));
    element("editor").close();
    show(place);
    const moved = before.map(([item, was]) => (was === null ? item.id : `${item.id} ${was} → ${work.marking(item).points}`));
    tell(`Changed for ${moved.join(", ") || "whoever gets it"}.`);
  };
  element("editor").showModal();
  element("cost").select();
  element("cost").focus();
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

function showMark() {
  const { points, comment } = work.marking(current());
  settled = points;
  arrivedBlank = points === null;
  pointsBox.value = points ?? "";
  commentBox.value = comment;
  showStatus();
}

function show(index) {
  const sameFiles = element("answer").dataset.of === page.items[index].id;
  place = index;
  const item = current();
  const student = page.students[item.id];
  const question = page.questions[item.question];
  const doubt = work.isOutdated(item) ? "The work or its points changed after you marked it" : item.doubt;
  work.visit(item);
  tell("");
  element("who").textContent = `${question.title} · ${nameOf(item)}`;
  element("criterion").textContent = student.files ? question.title : "";
  element("doubt").textContent = `${doubt}. Mark it again.`;
  element("doubt").hidden = !doubt;
  element("notes").innerHTML = question.notes;
  element("prompt").innerHTML = question.prompt;
  element("maximum").textContent = item.maximum;
  element("evidence").hidden = Boolean(student.files);
  if (student.files) element("answer").dataset.of = item.id;
  else showEvidence(student);
  if (!sameFiles) {
    element("answer").innerHTML = student.files || item.answer || "<p><em>No answer. It has zero unless you give a mark.</em></p>";
    element("work").scrollTop = 0;
  }
  showMark();
  pointsBox.focus();
  pointsBox.select();
}

// Stay on a mistyped mark until it is put right.
function isMistyped() {
  if (!Number.isNaN(typedPoints())) return false;
  showStatus();
  pointsBox.focus();
  pointsBox.select();
  return true;
}

function move(index) {
  if (!isMistyped() && index >= 0 && index < page.items.length) show(index);
}

function nextLeft() {
  const order = page.items.map((_, step) => (place + 1 + step) % page.items.length);
  const next = order.find((index) => isLeft(page.items[index]));
  if (next !== undefined) move(next);
  else if (!isMistyped()) element("save").focus();
}

function save() {
  if (isMistyped()) return;
  const href = URL.createObjectURL(new Blob([JSON.stringify(work.save(), null, 1)], { type: "application/json" }));
  make("a", { href, download: `${[page.assignment, "marks", page.marker].filter(Boolean).join("-")}.json` }).click();
  showStatus();
}

async function load() {
  const [file] = element("file").files;
  try {
    const { taken, kept } = work.load(JSON.parse(await file.text()));
    show(place);
    tell(`Loaded ${taken} from ${file.name}.${kept ? ` It differs on ${kept} given here, which stay as they are.` : ""}`);
  } catch (error) {
    tell(`${file.name} was not loaded. ${error instanceof RangeError ? error.message : "No marking page saved it."}`);
  }
  element("file").value = "";
}

function actionFor(event) {
  const command = event.ctrlKey || event.metaKey;
  const typing = event.target === pointsBox || event.target === commentBox;
  const scroll = (pages) => () => element("work").scrollBy(0, 0.8 * pages * element("work").clientHeight);
  if (command && event.key === "s") return save;
  if (event.key === "Enter" && event.target.matches("#editor input")) return element("apply").onclick;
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
  element("jump").append(...page.items.map(() => make("option")));
  element("jump").addEventListener("change", (event) => move(event.target.selectedIndex));
  element("save").addEventListener("click", save);
  element("load").addEventListener("click", () => element("file").click());
  element("file").addEventListener("change", load);
  element("cancel").addEventListener("click", () => element("editor").close());
  pointsBox.addEventListener("input", () => {
    arrivedBlank = false;
    record();
  });
  pointsBox.addEventListener("blur", () => (settled = work.marking(current()).points));
  commentBox.addEventListener("input", commentChanged);
  document.addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (action) {
      event.preventDefault();
      action();
    }
  });
  // Another tab has written. What this one shows must not be typed over that.
  window.addEventListener("storage", () => {
    const before = JSON.stringify(work.marking(current()));
    work.recall();
    if (before === JSON.stringify(work.marking(current()))) showStatus();
    else showMark();
  });
  window.addEventListener("beforeunload", (event) => {
    if (!element("no-storage").hidden && work.unsaved()) event.preventDefault();
  });
  show(work.lastVisited() >= 0 ? work.lastVisited() : Math.max(0, page.items.findIndex(isLeft)));
}

if (page.items.length) start();
else document.querySelector("main").textContent = "There is nothing to mark.";
