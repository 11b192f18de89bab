// Sit a mock exam: keep the answers, mark them when the reader has finished, and say where marks were lost.
{
  const { make, button, typeset } = lkAnswers;
  const sum = (values) => values.reduce((total, value) => total + value, 0);

  // Shows a part's verdict and solution, and gives a function for its marks, which ticks may change.
  const markPart = (form, question, item, { answer, points = [] } = {}) => {
    const result = item.scheme ? undefined : lkAnswers.mark(item, answer);
    const half = Math.floor(item.marks / 2);
    const mayBeSlip = result && !result.right && !result.isSlip && !item.options && half;
    const scheme = item.scheme ?? (mayBeSlip ? [["Used a sound method, with a single slip.", half]] : []);
    for (const input of form.querySelectorAll("[name=answer]")) input[input.type === "radio" ? "disabled" : "readOnly"] = true;
    const verdict = make("div", form, { className: "lk-verdict" });
    const score = make("b", verdict);
    if (!item.scheme) verdict.insertAdjacentHTML("beforeend", ` ${result ? (result.why ?? "") : "No answer could be read."}`);
    lkAnswers.solution(form, question, item, Boolean(item.scheme));
    if (scheme.length) lkAnswers.scheme(form, scheme);
    for (const box of form.querySelectorAll("[name=point]")) box.checked = points.includes(box.value);
    return () => {
      const marks = result?.right ? item.marks : result?.isSlip ? half : lkAnswers.ticked(form, scheme);
      score.textContent = `${marks} of ${item.marks}.`;
      verdict.dataset.right = marks === item.marks;
      return marks;
    };
  };

  const showReport = (area, questions) => {
    const marksOf = (some) => [sum(some.flatMap((q) => q.earned)), sum(some.flatMap((q) => q.items.map((item) => item.marks)))];
    const lost = (some) => marksOf(some)[1] - marksOf(some)[0];
    const [earned, total] = marksOf(questions);
    area.replaceChildren();
    make("p", area, { className: "lk-heading", role: "status", textContent: `${earned} of ${total} marks (${Math.round((100 * earned) / total)}%)` });
    const written = questions.filter((question) => question.items.some((item) => item.scheme));
    const listQuestions = (parent, some) => {
      for (const { id, number } of some) make("a", parent, { href: `#${id}`, textContent: `Question ${number}` }).after(" ");
    };
    if (written.length) listQuestions(make("p", area, { textContent: "Written parts earn what you tick in their schemes: " }), written);
    const lectures = [...new Set(questions.map((q) => q.lecture))].map((lecture) => questions.filter((q) => q.lecture === lecture));
    if (earned === total) return;
    const body = make("tbody", make("table", area, { className: "lk-report", innerHTML: "<thead><tr><th>Where marks were lost<th>Lost<th>Of</thead>" }));
    for (const some of lectures.filter(lost).sort((a, b) => lost(b) - lost(a))) {
      const row = make("tr", body);
      const cell = make("td", row);
      make("a", cell, { href: lkProgress.root + some[0].page, textContent: some[0].lecture });
      listQuestions(make("small", cell), some.filter((question) => lost([question])));
      for (const marks of [lost(some), marksOf(some)[1]]) make("td", row, { textContent: marks });
    }
  };

  const mount = (paper) => {
    const store = location.pathname.split("/").pop();
    const script = lkProgress.read(store) ?? {};
    const questions = [...paper.querySelectorAll(".lk-question")].map((card, index) => {
      const question = { ...JSON.parse(card.dataset.question), id: card.id, number: index + 1 };
      const answers = (script[question.name] ??= []);
      const forms = [...card.querySelectorAll(".lk-part")].map((part, place) => {
        const form = make("form", part, { className: "lk-on-screen", autocomplete: "off", onsubmit: () => false });
        const answer = (answers[place] ??= {});
        lkAnswers.field(form, question.items[place]);
        form.elements.answer.value = answer.answer ?? "";
        form.oninput = ({ target }) => {
          if (target.name === "answer") answer.answer = target.value;
          else answer.points = new FormData(form).getAll("point");
          lkProgress.write(store, script);
        };
        return form;
      });
      return { ...question, forms, answers };
    });
    const report = make("div", paper, { className: "lk-on-screen", tabIndex: -1 });
    const controls = make("p", paper, { className: "lk-next lk-on-screen" });

    function finish(isNew) {
      for (const question of questions) {
        const parts = question.forms.map((form, place) => markPart(form, question, question.items[place], question.answers[place]));
        const record = lkProgress.attempt(question.name, store, parts.length);
        const add = (counts) => {
          question.earned = parts.map((marks) => marks());
          // A written part has no verdict until something in its scheme is ticked.
          const verdicts = question.items.map((item, place) =>
            item.scheme && !question.answers[place].points ? undefined : question.earned[place] === item.marks,
          );
          if (counts && question.answers.some((given) => given.answer || given.points) && verdicts.some((v) => v !== undefined)) record(verdicts);
        };
        add(isNew);
        for (const form of question.forms) {
          form.onchange = () => {
            add(true);
            showReport(report, questions);
          };
        }
      }
      showReport(report, questions);
      controls.replaceChildren();
      button(controls, "Sit it again", () => {
        if (!confirm("Clear your answers to this paper?")) return;
        lkProgress.write(store, {});
        location.reload();
      });
      typeset(paper);
    }

    paper.classList.add("lk-practice");
    if (script.finished) return finish(false);
    button(controls, "Finish and mark", () => {
      lkProgress.write(store, Object.assign(script, { finished: true }));
      finish(true);
      report.focus();
      typeset(paper)?.then(() => report.scrollIntoView());
    });
    typeset(paper);
  };

  document.addEventListener("DOMContentLoaded", () => document.querySelectorAll(".lk-mock").forEach(mount));
}
