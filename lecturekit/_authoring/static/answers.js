// Take an answer and mark it. The build has drawn the numbers and worked the keys.
window.lkAnswers = (() => {
  function make(tag, parent, properties = {}) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  const button = (parent, textContent, onclick) => make("button", parent, { type: "button", textContent, onclick });
  const typeset = (element) => window.MathJax?.startup?.promise?.then(() => MathJax.typesetPromise([element]));

  function linkToSection(question, parent) {
    const textContent = `${question.section ? `“${question.section}” in ` : ""}lecture ${question.lecture.split(" ")[0]}`;
    return make("a", parent, { href: `${lkProgress.root}${question.page}#${question.anchor}`, textContent });
  }

  // Every way to read what was typed: "1,250" may be 1.25 or 1250.
  function readings(typed) {
    const spaced = typed.replace(/[¼-¾⅐-⅞]/g, " $&").normalize("NFKC").replace(/[−–]/g, "-").replace("⁄", "/");
    const text = spaced.replace(/\s*([-+/%])\s*/g, "$1").trim();
    const scale = text.endsWith("%") ? 100 : 1;
    const [, sign, whole, above, below] = text.match(/^([-+]?)(\d+)\s+(\d+)\/(\d+)%?$/) ?? [];
    if (Number(above) < Number(below)) return [((sign === "-" ? -1 : 1) * (Number(whole) + above / below)) / scale];
    const plain = (written) => {
      const piece = written.replace(/(?<=\d)\s(?=\d{3}\b)/g, "");
      const forms = [piece.replace(",", "."), /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(piece) ? piece.replaceAll(",", "") : ""];
      return forms.filter((form) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(form)).map(Number);
    };
    const [top, bottom = "1", extra] = text.replace(/%$/, "").split("/");
    const values = plain(top).flatMap((a) => plain(bottom).map((b) => a / b / scale));
    return extra === undefined ? values.filter(Number.isFinite) : [];
  }

  // Gives whether a number or a choice is right and what to say, or nothing if there is no answer yet.
  function mark(item, given) {
    if (item.options) return item.options[given] && { right: !item.options[given][1], why: item.options[given][1] };
    const values = readings(given ?? "");
    const near = (target, margin) => values.some((value) => Math.abs(value - target) <= margin + 1e-9);
    if (!values.length) return undefined;
    if (near(item.answer, item.tolerance)) return { right: true };
    const known = item.mistakes.find(([value]) => near(value, item.tolerance || 0.005))?.[1];
    const close = item.tolerance && near(item.answer, 5 * item.tolerance);
    return { right: false, isSlip: Boolean(known), why: known ?? (close ? "That is close. Keep more digits until the last step." : "") };
  }

  function options(form, textContent, type, name, labels) {
    const group = make("fieldset", form, { name: `${name}s` });
    make("legend", group, { textContent });
    for (const [value, innerHTML] of labels.entries()) {
      const label = make("label", group);
      make("input", label, { type, name, value });
      // An option may be a bare formula, which gives a screen reader no name for it.
      make("span", label, { className: "visually-hidden", textContent: `${value + 1}. ` });
      make("span", label, { innerHTML });
    }
  }

  function field(form, item) {
    if (item.options) return options(form, "Choose one", "radio", "answer", item.options.map(([words]) => words));
    const label = make("label", form, { textContent: item.scheme ? "Answer on paper, or here" : "Your answer " });
    make(item.scheme ? "textarea" : "input", label, { name: "answer", autocomplete: "off", ...(item.scheme ? { rows: 3 } : { size: 9 }) });
  }

  // The points that readers award to themselves, and the marks of those that they have ticked.
  function scheme(form, points) {
    options(form, "Tick what your answer did", "checkbox", "point", points.map(([words, marks]) => `<b>[${marks}]</b> ${words}`));
  }
  const ticked = (form, points) => new FormData(form).getAll("point").reduce((sum, index) => sum + points[index][1], 0);

  function solution(form, question, item, open) {
    const fold = make("details", form, { className: "lk-dropdown", open });
    make("summary", fold, { textContent: item.scheme ? "Model answer" : "Solution" });
    const key = item.key ?? item.options?.find(([, why]) => !why)[0];
    const body = make("div", fold, { className: "lk-dropdown-body", innerHTML: item.solution + (key ? `<p>Answer: ${key}</p>` : "") });
    linkToSection(question, make("p", body, { textContent: "See " })).after(".");
  }

  return { make, button, typeset, linkToSection, readings, mark, field, scheme, ticked, solution };
})();
