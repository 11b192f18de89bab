// The practice page: choose lectures and which of their questions to answer, and see where you are weak.
{
  const { make, button } = lkAnswers;
  const resultOf = (question) => lkProgress.of(question.name).result;
  const FILTERS = {
    "All": () => true,
    "Not tried": (question) => !["right", "missed"].includes(resultOf(question)),
    "My misses": (question) => resultOf(question) === "missed",
    "Due today": (question) => lkProgress.isDue(question.name),
  };

  // Gives a function that ticks the boxes of some lectures.
  const offerLectures = (widget, chapters, onChoice) => {
    const fold = make("details", widget, { className: "lk-dropdown lk-choice" });
    const summary = make("summary", fold);
    const form = make("form", fold, { className: "lk-dropdown-body", autocomplete: "off" });
    const keysOf = (lectures) => lectures.map(([key]) => key);
    const everything = keysOf(chapters.flatMap(([, lectures]) => lectures));
    const boxes = new Map();
    let chosen;
    const box = (parent, words, keys) => {
      const label = make("label", parent);
      const onchange = ({ target }) => onChoice(everything.filter((key) => (keys.includes(key) ? target.checked : chosen.includes(key))));
      boxes.set(make("input", label, { type: "checkbox", onchange }), keys);
      label.append(words);
    };
    box(form, "The whole book", everything);
    for (const [title, lectures] of chapters) {
      const row = make("div", form, { className: "lk-chapter-choice" });
      box(row, title, keysOf(lectures));
      const inner = make("details", row);
      make("summary", inner, { textContent: "Lectures", ariaLabel: `Lectures of ${title}` });
      for (const [key, name] of lectures) box(inner, name, [key]);
    }
    return (keys) => {
      chosen = keys;
      for (const [input, own] of boxes) {
        input.checked = own.every((key) => keys.includes(key));
        input.indeterminate = !input.checked && own.some((key) => keys.includes(key));
      }
      const names = chapters.flatMap(([title, lectures]) => {
        const some = lectures.filter(([key]) => keys.includes(key));
        return some.length === lectures.length ? [`chapter ${parseInt(title)}`] : some.map(([, name]) => name.split(" ")[0]);
      });
      summary.textContent = `Choose what to revise: ${keys.length === everything.length ? "the whole book" : names.join(", ") || "nothing yet"}`;
    };
  };

  const showWeaknesses = (area, lectures) => {
    const rows = lectures.map((questions) => {
      const [right, missed] = ["right", "missed"].map((result) => questions.filter((question) => resultOf(question) === result));
      return { questions, right: right.length, missed };
    });
    area.replaceChildren();
    if (!rows.length) return;
    make("p", area, { className: "lk-heading", textContent: "Where you stand, weakest first" });
    const table = make("table", area, { className: "lk-report", innerHTML: "<thead><tr><th>Lecture<th>Right<th>Missed<th>To do</thead>" });
    const body = make("tbody", table);
    const weakness = ({ right, missed }) => missed.length / (right + missed.length || 1);
    for (const { questions, right, missed } of rows.sort((a, b) => weakness(b) - weakness(a) || a.right - b.right)) {
      const row = make("tr", body);
      const cell = make("td", row);
      make("a", cell, { href: lkProgress.root + questions[0].page, textContent: questions[0].lecture });
      for (const { page, anchor, section } of new Map(missed.filter((q) => q.section).map((q) => [q.section, q])).values()) {
        make("a", make("small", cell, { textContent: "Reread " }), { href: `${lkProgress.root}${page}#${anchor}`, textContent: section });
      }
      for (const count of [right, missed.length, questions.length - right - missed.length]) make("td", row, { textContent: count });
    }
  };

  const offerFiles = (widget, onLoad) => {
    const row = make("p", widget, { className: "lk-next" });
    const status = make("p", widget, { className: "lk-tally", role: "status" });
    const picker = make("input", row, { type: "file", accept: ".json,application/json", hidden: true });
    button(row, "Save my progress to a file", () => {
      const href = URL.createObjectURL(new Blob([lkProgress.save()], { type: "application/json" }));
      Object.assign(document.createElement("a"), { href, download: "practice-progress.json" }).click();
    });
    button(row, "Load it from a file", () => picker.click());
    picker.onchange = async () => {
      try {
        status.textContent = `Questions brought up to date: ${lkProgress.load(await picker.files[0].text())}.`;
        onLoad();
      } catch {
        status.textContent = "That is not a file of progress saved by this page. Nothing has changed.";
      }
      picker.value = "";
    };
  };

  const mount = (widget) => {
    const chapters = JSON.parse(widget.dataset.chapters);
    const offered = chapters.flatMap(([, lectures]) => lectures);
    const stored = lkProgress.read("revision") ?? {};
    const state = { lectures: chapters[0][1].map(([key]) => key), filter: "All", ...stored };
    const tick = offerLectures(widget, chapters, (lectures) => open({ lectures }));
    const filters = make("div", widget, { className: "lk-next", role: "group", ariaLabel: "Which questions" });
    const buttons = Object.keys(FILTERS).map((filter) => [filter, button(filters, filter, () => open({ filter }))]);
    const [elsewhere, area, report] = ["p", "div", "div"].map((tag) => make(tag, widget));
    elsewhere.className = "lk-tally";
    offerFiles(widget, () => open({}));

    async function open(change) {
      lkProgress.write("revision", Object.assign(state, change));
      if (change) history.replaceState({ ...history.state, lkQuestion: null }, "");
      const wanted = (state.lectures = offered.map(([key]) => key).filter((key) => state.lectures.includes(key)));
      tick(wanted);
      const lectures = await Promise.all(wanted.map(lkPractice.load)).catch(() => null);
      if (wanted !== state.lectures) return; // the reader has chosen again
      if (!lectures) return lkPractice.apologise(area);
      // Mixed, so that the method must be chosen as well as applied.
      const tickets = lectures.flat().map((question, place) => [Math.sin(1e3 * (place + 1)), question]);
      const mixed = tickets.sort((a, b) => a[0] - b[0]).map(([, question]) => question);
      const update = () => {
        for (const [filter, element] of buttons) {
          Object.assign(element, { textContent: `${filter} (${mixed.filter(FILTERS[filter]).length})`, ariaPressed: filter === state.filter });
        }
        showWeaknesses(report, lectures);
      };
      // A question's name opens with its lecture's file.
      const due = Object.keys(lkProgress.all()).filter(lkProgress.isDue).map((name) => name.slice(0, name.lastIndexOf(".")));
      const others = offered.filter(([key]) => !wanted.includes(key) && due.includes(key.split("/").pop()));
      elsewhere.textContent = others.length ? `More are due today in ${others.map(([, name]) => name.split(" ")[0]).join(", ")}. ` : "";
      if (others.length) button(elsewhere, "Add them", () => open({ lectures: [...wanted, ...others.map(([key]) => key)], filter: "Due today" }));
      const questions = mixed.filter(FILTERS[state.filter]);
      if (questions.length) return lkPractice.run(area, questions, update);
      area.replaceChildren();
      make("p", area, { className: "lk-question", textContent: wanted.length ? `Nothing is under “${state.filter}” in these lectures.` : "Choose a chapter above." });
      update();
    }
    open();
  };

  document.addEventListener("DOMContentLoaded", () => document.querySelectorAll(".lk-practice[data-chapters]").forEach(mount));
}
