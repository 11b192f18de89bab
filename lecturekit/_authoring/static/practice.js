// Ask practice questions, one at a time.
window.lkPractice = (() => {
  const { make, button, typeset } = lkAnswers;
  const arrivals = {};

  function load(lecture) {
    arrivals[lecture] ??= {};
    return (arrivals[lecture].promise ??= new Promise((resolve, onerror) => {
      arrivals[lecture].resolve = resolve;
      make("script", document.head, { src: `${lkProgress.root}_static/questions/${lecture}.js`, onerror });
    }));
  }

  function askKeyed(form, question, item, onVerdict) {
    make("button", form, { textContent: "Check" });
    const verdict = make("div", form, { className: "lk-verdict", role: "status" });
    form.onsubmit = (event) => {
      event.preventDefault();
      const result = lkAnswers.mark(item, new FormData(form).get("answer"));
      verdict.dataset.right = result?.right ?? "";
      if (!result) {
        verdict.textContent = item.options ? "Choose an option first." : "Type a number, such as 0.25, 0,25, 1/4 or 25%.";
        return;
      }
      verdict.innerHTML = result.right ? "<b>Right.</b>" : `<b>Not right.</b> ${result.why} See `;
      if (!result.right) lkAnswers.linkToSection(question, verdict).after(".");
      if (!form.querySelector("details")) {
        onVerdict(result.right); // only the first try counts
        lkAnswers.solution(form, question, item, false);
      }
      typeset(form);
    };
  }

  function askWritten(form, question, item, onVerdict) {
    const reveal = button(form, "Show the model answer", () => {
      reveal.remove();
      lkAnswers.solution(form, question, item, true);
      lkAnswers.scheme(form, item.scheme);
      make("button", form, { textContent: "Record my marks" });
      const verdict = make("div", form, { className: "lk-verdict", role: "status" });
      form.onsubmit = (event) => {
        event.preventDefault();
        const marks = lkAnswers.ticked(form, item.scheme);
        verdict.dataset.right = marks === item.marks;
        verdict.innerHTML = `<b>${marks} of ${item.marks} marks.</b>`;
        onVerdict(marks === item.marks);
      };
      form.querySelector("summary").focus();
      typeset(form);
    });
  }

  function stateOf({ result, parts }) {
    const share = parts?.[1] > 1 && result !== "right" ? `, ${parts[0]} of ${parts[1]} parts right` : "";
    return (result ?? "not tried") + share;
  }

  // `onChange` is told of each answer, and of forgetting.
  function run(area, questions, onChange = () => {}) {
    area.replaceChildren();
    const list = make("div", area, { className: "lk-steps", role: "group", ariaLabel: "Questions" });
    const card = make("div", area, { className: "lk-question" });
    const tally = make("p", area, { className: "lk-tally" });
    const names = questions.map((question) => question.name);
    let current;

    function showProgress() {
      const records = names.map(lkProgress.of);
      list.replaceChildren();
      for (const [index, record] of records.entries()) {
        const share = record.parts?.[0] && record.result !== "right" ? ` (${record.parts.join("/")})` : "";
        const step = button(list, `${index + 1}${{ right: " ✓", missed: " ✗" }[record.result] ?? ""}${share}`, () => show(index, true));
        Object.assign(step, { ariaLabel: `Question ${index + 1}, ${stateOf(record)}`, ariaCurrent: index === current });
        step.dataset.result = record.result ?? "";
      }
      list.scrollTop = list.children[current].offsetTop - list.clientHeight / 3;
      const right = records.filter((record) => record.result === "right");
      const mended = right.filter((record) => record.misses).length;
      tally.textContent = `${right.length - mended} of ${names.length} right at the first try${mended ? `, and ${mended} after a miss` : ""}. `;
      const offer = (words, change) =>
        button(tally, words, () => {
          change(names);
          showProgress();
          tally.lastChild.focus();
        });
      if (records.some((record) => record.result)) offer("Forget my progress on these", lkProgress.forget);
      if (lkProgress.canRestore(names)) offer("Undo forgetting", lkProgress.restore);
      onChange();
    }

    function show(index, focus) {
      const question = questions[(current = index)];
      const { turn } = lkProgress.of(question.name);
      const draw = turn % question.draws.length;
      const { opening, picture, items } = question.draws[draw];
      const record = lkProgress.attempt(question.name, draw, items.length, turn + 1);
      const image = picture.replaceAll("@ROOT@", lkProgress.root);
      const verdicts = [];
      history.replaceState({ ...history.state, lkQuestion: question.name }, "");
      window.MathJax?.typesetClear?.([card]);
      card.replaceChildren();
      const textContent = `Question ${index + 1} of ${questions.length} · ${question.level}`;
      const heading = make("p", card, { className: "lk-heading", tabIndex: -1, textContent });
      if (opening) make("div", card, { innerHTML: opening + image });
      for (const [place, item] of items.entries()) {
        const form = make("form", card, { className: "lk-part", innerHTML: item.text + (opening ? "" : image) });
        if (opening) form.firstElementChild.insertAdjacentHTML("afterbegin", `<b>(${String.fromCharCode(97 + place)})</b> `);
        lkAnswers.field(form, item);
        (item.scheme ? askWritten : askKeyed)(form, question, item, (right) => {
          verdicts[place] = right;
          record(verdicts);
          showProgress();
        });
      }
      const next = make("p", card, { className: "lk-next" });
      button(next, question.draws.length > 1 ? "New numbers" : "Try again", () => {
        lkProgress.skip(question.name, turn + 1);
        show(index, true);
      });
      button(next, "Next question", () => show((index + 1) % questions.length, true));
      showProgress();
      typeset(card);
      if (focus) heading.focus();
    }

    // After following a link to a lecture, Back returns to the same question.
    const places = [names.indexOf(history.state?.lkQuestion), names.findIndex((name) => lkProgress.of(name).result !== "right"), 0];
    show(places.find((place) => place >= 0));
  }

  const apologise = (area) => (area.textContent = "The questions could not be loaded. Reload the page to try again.");

  document.addEventListener("DOMContentLoaded", () => {
    for (const area of document.querySelectorAll(".lk-practice[data-lecture]")) {
      load(area.dataset.lecture).then((questions) => run(area, questions), () => apologise(area));
    }
  });
  return { load, run, apologise, receive: (lecture, questions) => arrivals[lecture].resolve(questions) };
})();
