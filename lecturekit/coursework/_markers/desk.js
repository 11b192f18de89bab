// A marker's work: what the browser keeps, the file that is saved, and the arithmetic of comments.
// The page holds this and then marking.js as one script.
/* exported desk, costOf, ceiling, linesOf, withCost, number */
"use strict";

const COST = /\s*\([-\u2212\u2013]\s*(\d+(?:[.,]\d+)?)\)\.?$/;
const rounded = (value) => Math.round(value * 100) / 100;
const number = (text) => (/^(\d+[.,]?\d*|[.,]\d+)$/.test(text) ? Number(text.replace(",", ".")) : NaN);
const linesOf = (comment) => comment.split("\n").map((line) => line.trim()).filter(Boolean);
const costOf = (comment) => rounded(linesOf(comment).reduce((sum, line) => sum + number(line.match(COST)?.[1] ?? "0"), 0));
const ceiling = (comment, maximum) => Math.max(0, rounded(maximum - costOf(comment)));
const withCost = (line, cost) => line.replace(COST, "") + (cost ? ` (-${cost})` : "");

// As `revised` in _master/comments.py, which decides the marks that count.
function revised({ points, comment }, maximum, edits) {
  if (!linesOf(comment).some((line) => edits.has(line))) return { points, comment };
  const now = [...new Set(linesOf(comment).map((line) => edits.get(line) ?? line))].join("\n");
  if (points === null) return { points, comment: now };
  if (points === ceiling(comment, maximum)) return { points: ceiling(now, maximum), comment: now };
  return { points: Math.min(Math.max(0, rounded(points + costOf(comment) - costOf(now))), maximum), comment: now };
}

function desk(page, onNoStorage) {
  const storageKey = `lecturekit-marking-${page.desk}`;
  const keyOf = (item) => `${item.question} ${item.id}`;
  // `copy` tells this browser's saved files from those of anyone else who was sent the same page.
  const copy = Math.random().toString(36).slice(2);
  let state = { page: page.page, copy, marks: {}, banks: {}, revisions: [], clock: 0, savedAt: 0, place: null };
  let stored = true;

  function withStorage(action) {
    try {
      if (stored) action();
    } catch {
      stored = false;
      onNoStorage();
    }
  }
  const recall = () => withStorage(() => (state = JSON.parse(localStorage.getItem(storageKey)) ?? state));

  // Another tab may have written since, so start from what is stored.
  function remember(change) {
    recall();
    change();
    withStorage(() => localStorage.setItem(storageKey, JSON.stringify(state)));
  }

  // What the course had read when this page was written is in the page already, and may have been corrected.
  const isNew = (row, from = state) => row.edited > (page.read[`${from.page} ${from.copy}${row.old ? " comments" : ""}`] ?? 0);

  function pending(item) {
    const mark = state.marks[keyOf(item)];
    return mark && isNew(mark) ? mark : undefined;
  }
  const isOutdated = (item, mark = pending(item)) => mark && (mark.submission !== item.submission || mark.maximum !== item.maximum);

  function editsTo(question) {
    const edits = new Map(page.questions[question].edits);
    for (const { old, new: line } of state.revisions.filter((row) => row.question === question && isNew(row))) {
      const now = edits.get(old) ?? old;
      for (const [earlier, since] of edits) if (since === now) edits.set(earlier, line);
      edits.set(now, line).delete(line);
    }
    return edits;
  }

  function marking(item) {
    const mark = isOutdated(item) ? { ...pending(item), points: null } : (pending(item) ?? item);
    return revised(mark, item.maximum, editsTo(item.question));
  }

  function give(item, points, comment) {
    remember(() => {
      const { id, question, submission, maximum } = item;
      const { version, follows } = pending(item) ?? item;
      state.marks[keyOf(item)] = { id, question, version, submission, maximum, points, comment, follows, edited: ++state.clock };
    });
  }

  // A comment keeps its place, and so its letter, even when it is dropped.
  function bank(question) {
    const edits = editsTo(question);
    return (state.banks[question] ?? []).map((kept) => ({ ...kept, line: edits.get(kept.line) ?? kept.line }));
  }

  function keep(question, lines) {
    for (const line of lines.map((line) => editsTo(question).get(line) ?? line)) {
      if (!bank(question).some((kept) => kept.line === line)) (state.banks[question] ??= []).push({ line, dropped: false });
    }
  }

  function save() {
    remember(() => (state.savedAt = state.clock));
    const { assignment, marker } = page;
    const { revisions, banks } = state;
    return { format: 1, assignment, marker, page: state.page, copy: state.copy, marks: Object.values(state.marks), revisions, banks };
  }

  // Return how many marks were taken from the file, and how many given here were kept in place of the file's.
  function load(file) {
    const isMark = (row) => typeof row.comment === "string" && (row.points === null || Number.isFinite(row.points)) && row.edited > 0;
    const isEdit = (row) => typeof row.old === "string" && typeof row.new === "string";
    if (!file?.marks?.every(isMark) || !(file.revisions ?? []).every(isEdit)) throw new TypeError();
    if (file.assignment !== page.assignment) throw new RangeError(`It holds marks for ${file.assignment}.`);
    if (file.marker.toLowerCase() !== page.marker.toLowerCase()) throw new RangeError("It holds another marker's marks.");
    const shown = new Set(page.items.map(keyOf));
    if (file.marks.length && !file.marks.some((row) => shown.has(keyOf(row)))) throw new RangeError("None of its answers is on this page.");
    const counts = { taken: 0, kept: 0 };
    remember(() => {
      const source = `${file.page} ${file.copy}`;
      for (const row of file.marks.filter((row) => isNew(row, file))) {
        const here = state.marks[keyOf(row)];
        if (here && !(here.loaded === source && here.follows[1] < row.edited)) {
          counts.kept += here.points !== row.points || here.comment !== row.comment;
        } else {
          state.marks[keyOf(row)] = { ...row, follows: [source, row.edited], loaded: source, edited: ++state.clock };
          counts.taken += 1;
        }
      }
      for (const row of (file.revisions ?? []).filter((row) => isNew(row, file) && file.copy !== state.copy)) {
        const origin = row.origin ?? `${source} ${row.edited}`;
        if (!state.revisions.some((known) => known.origin === origin)) state.revisions.push({ ...row, origin, edited: ++state.clock });
      }
      for (const question of Object.keys(page.questions)) keep(question, (file.banks?.[question] ?? []).map((kept) => String(kept.line)));
    });
    return counts;
  }

  remember(() => {
    for (const [question, { comments }] of Object.entries(page.questions)) keep(question, comments);
    for (const item of page.items) keep(item.question, linesOf(item.comment).filter(costOf));
  });

  return {
    ...{ recall, marking, isOutdated, give, bank, save, load },
    keep: (question, line) => remember(() => keep(question, [line])),
    drop: (question, index, dropped) => remember(() => (state.banks[question][index].dropped = dropped)),
    revise: (question, old, line) => remember(() => state.revisions.push({ question, old, new: line, edited: ++state.clock })),
    visit: (item) => state.place !== keyOf(item) && remember(() => (state.place = keyOf(item))),
    lastVisited: () => page.items.findIndex((item) => keyOf(item) === state.place),
    unsaved: () => [...Object.values(state.marks), ...state.revisions].filter((row) => row.edited > state.savedAt).length,
    hasSaved: () => state.savedAt > 0,
  };
}
