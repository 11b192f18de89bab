// Drag six points, and see which of them hold the support vector machine's line in place.
lkLive.define("margin", (figure, state) => {
  const { sum, mean } = lkLive;
  const { x, u } = state;
  const plot = figure.plot({ x: [0, 7], y: [0, 7], xlabel: "input x₁", ylabel: "input x₂", height: 330 });
  figure.key({ boundary: "lk-estimate", street: "lk-area lk-estimate" });
  for (const i of x.keys()) {
    const [style, sign] = u[i] > 0 ? ["lk-class1", "+"] : ["lk-class0", "−"];
    plot.handle({ label: `Case ${"ABCDEF"[i]}, ${sign}1`, get: () => x[i], set: (...to) => (x[i] = to), step: [0.1, 0.1], style, sign });
  }
  figure.setting("C", "Price C", [0.03, 0.1, 0.3, 1, 10, 100]);
  const dot = (a, b) => a[0] * b[0] + a[1] * b[1];

  // The dual, by moving weight between the two cases that most disagree about the intercept.
  function solve() {
    const signed = u.map(() => 0); // αᵢuᵢ
    const room = (i, way) => (u[i] === way ? state.C : 0) - way * signed[i];
    for (let round = 0; ; round++) {
      const w = [0, 1].map((axis) => sum(x.map((point, i) => signed[i] * point[axis])));
      const wanted = x.map((point, i) => u[i] - dot(w, point));
      const [i, j] = [1, -1].map((way) => [...x.keys()].filter((k) => room(k, way) > 1e-12).reduce((a, b) => (way * (wanted[b] - wanted[a]) > 0 ? b : a)));
      const gap = wanted[i] - wanted[j];
      if (gap < 1e-8 || round > 20000) return { w, b: mean([wanted[i], wanted[j]]) };
      const apart = [x[i][0] - x[j][0], x[i][1] - x[j][1]];
      const step = Math.min(gap / dot(apart, apart), room(i, 1), room(j, -1));
      signed[i] += step;
      signed[j] -= step;
    }
  }

  return () => {
    plot.squareUp(3.5, 7);
    const { w, b } = solve();
    const size = dot(w, w);
    // With four cases on the kerbs the forces are not unique, but the margins are.
    const held = [...x.keys()].filter((i) => u[i] * (dot(w, x[i]) + b) < 1 + 1e-4);
    for (const i of x.keys()) plot.text(x[i][0] + 0.55, x[i][1] - 0.1, "ABCDEF"[i]);
    if (size < 1e-6) return { "No line:": "a constant does as well as any" };
    const ends = (level) => [-30, 30].map((t) => [0, 1].map((axis) => ((level - b) * w[axis]) / size + (t * [-w[1], w[0]][axis]) / Math.sqrt(size)));
    plot.line([...ends(-1), ...ends(1).reverse()], "lk-area lk-estimate");
    plot.line(ends(0), "lk-estimate");
    for (const i of held) plot.dot(...x[i], "lk-truth lk-hollow", 16);
    return { "width of the street": 2 / Math.sqrt(size), "on or past a kerb": held.map((i) => "ABCDEF"[i]).join(", ") };
  };
});
