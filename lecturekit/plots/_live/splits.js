// Place the three questions of a tree of depth 2. `cuts` holds the root's, then those of its yes and no sides.
lkLive.define("splits", (figure, state) => {
  const { sum, mean } = lkLive;
  const { x, y, cuts } = state;
  const WHOLE = [[1.5, 5], [40, 200]];
  const STEP = [0.05, 5];
  const plot = figure.plot({ x: WHOLE[0], y: WHOLE[1], xlabel: "weight (thousands of pounds)", ylabel: "horsepower", height: 300 });
  figure.key({ "first question": "lk-estimate", "second questions": "lk-average lk-dashed" });

  const all = [...x.keys()];
  const divide = (cases, { axis, at }) => [cases.filter((i) => x[i][axis] <= at), cases.filter((i) => x[i][axis] > at)];
  const guess = (cases) => mean(cases.map((i) => y[i]));
  const rss = (groups) => sum(groups.flatMap((cases) => cases.map((i) => (y[i] - guess(cases)) ** 2)));

  // The ends of a cut, within the box that it divides.
  function ends(k) {
    const box = WHOLE.map((span) => [...span]);
    if (k) box[cuts[0].axis][2 - k] = cuts[0].at;
    const { axis, at } = cuts[k];
    const within = Math.min(Math.max(at, box[axis][0]), box[axis][1]);
    return box[1 - axis].map((end) => (axis ? [end, within] : [within, end]));
  }

  function best(cases) {
    const tried = [0, 1].flatMap((axis) => {
      const values = cases.map((i) => x[i][axis]).sort((a, b) => a - b);
      return values.slice(1).map((value, i) => ({ axis, at: (values[i] + value) / 2 }));
    });
    return tried.reduce((a, b) => (rss(divide(cases, b)) <= rss(divide(cases, a)) - 1e-9 ? b : a));
  }

  function change(k, cut) {
    cuts[k] = cut;
    state.greedy = false;
  }

  for (const [k, sign] of ["1", "Y", "N"].entries()) {
    const place = () => [0, 1].map((j) => ends(k)[0][j] + (k ? 0.5 : 0.06) * (ends(k)[1][j] - ends(k)[0][j]));
    plot.handle({
      label: ["First question", "Question after yes", "Question after no"][k],
      get: place,
      set: (...to) => change(k, { axis: cuts[k].axis, at: to[cuts[k].axis] }),
      step: STEP,
      style: k ? "lk-average" : "lk-estimate",
      sign,
    });
    figure.button(`Turn ${sign}`, () => change(k, { axis: 1 - cuts[k].axis, at: mean(ends(k).map((end) => end[1 - cuts[k].axis])) }));
  }
  figure.button("Greedy tree", () => {
    cuts[0] = best(all);
    [cuts[1], cuts[2]] = divide(all, cuts[0]).map(best);
    state.greedy = true;
  });

  return () => {
    const sides = divide(all, cuts[0]);
    const leaves = sides.flatMap((cases, side) => divide(cases, cuts[side + 1])).filter((cases) => cases.length);
    for (const k of cuts.keys()) plot.line(ends(k), k ? "lk-average lk-dashed" : "lk-estimate");
    for (const cases of leaves) {
      for (const i of cases) {
        plot.dot(...x[i], "lk-data", 5);
        plot.text(x[i][0], x[i][1] + 6, y[i]);
        plot.text(x[i][0], x[i][1] - 12, `(${+guess(cases).toFixed(1)})`);
      }
    }
    const tidy = (value) => +value.toFixed(9);
    return { "gain of the first question": tidy(rss([all]) - rss(sides)), leaves: leaves.length, RSS: tidy(rss(leaves)) };
  };
});
