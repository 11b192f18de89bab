// Flip bits of class 0's codeword, and see when the nearest codeword stops being its own.
lkLive.define("codeword", (figure, state) => {
  const { make } = lkLive;
  const table = make("table", {}, figure.plots);
  let rows;

  function lay() {
    const code = state.codes[state.code];
    state.received = [...code[0]];
    table.replaceChildren();
    const top = make("tr", {}, table);
    make("th", {}, top, "received");
    for (const j of code[0].keys()) {
      const bit = figure.button(code[0][j], () => name((state.received[j] ^= 1)), make("td", {}, top));
      const name = (value) => Object.assign(bit, { textContent: value, ariaLabel: `Bit ${j + 1}: ${value}` });
      name(code[0][j]);
    }
    make("th", {}, top, "distance");
    rows = code.map((word, k) => {
      const row = make("tr", {}, table);
      make("th", { scope: "row" }, row, `class ${k}`);
      for (const bit of [...word, ""]) make("td", {}, row, bit);
      return row;
    });
  }

  figure.setting("code", "Code", Object.keys(state.codes), lay);
  // Or a longer table or name would move the slider from under the pointer.
  figure.plots.before(figure.controls);
  figure.controls.querySelector("b").style.width = "9em";
  lay();

  return () => {
    const differs = state.codes[state.code].map((word) => word.map((bit, j) => bit !== state.received[j]));
    const distances = differs.map((word) => word.filter(Boolean).length);
    const least = Math.min(...distances);
    const nearest = [...distances.keys()].filter((k) => distances[k] === least);
    for (const [k, row] of rows.entries()) {
      row.className = nearest.includes(k) ? "lk-nearest" : "";
      for (const [j, wrong] of differs[k].entries()) row.cells[j + 1].className = wrong ? "lk-differs" : "";
      row.lastChild.textContent = distances[k];
    }
    const verdict = !nearest.includes(0) ? "wrong" : nearest.length > 1 ? "a tie" : "right";
    return { sent: "class 0", "bits flipped": distances[0], nearest: nearest.join(", "), decoding: verdict };
  };
});
