// Add trees grown on bootstrap samples, and compare their average with a typical member.
lkLive.define("ensemble", (figure, state) => {
  const { mean, range, grid } = lkLive;
  const MOST = 100;
  const { x, y, members } = state;
  const f = (at) => Math.sin(2 * Math.PI * at);
  const inputs = grid([0, 1], 201);
  const plot = figure.plot({ x: [0, 1], y: [-2, 2], xlabel: "input x", ylabel: "output y", height: 270 });
  figure.key({ truth: "lk-truth lk-dashed", "newest tree": "lk-estimate lk-faint", average: "lk-estimate" });

  // With one input, a fully grown tree predicts the output of the nearest case that it saw.
  const tree = (rows) => inputs.map((at) => y[rows.reduce((a, b) => (Math.abs(x[b] - at) < Math.abs(x[a] - at) ? b : a))]);
  const error = (fit) => mean(fit.map((value, i) => (value - f(inputs[i])) ** 2));

  for (const count of [1, 10]) {
    figure.button(count > 1 ? `Add ${count}` : "Add a tree", () => {
      const sample = () => x.map(() => Math.floor(Math.random() * x.length));
      members.push(...range(Math.min(count, MOST - members.length)).map(sample));
    });
  }
  for (const i of x.keys()) {
    plot.handle({ label: `Case ${i + 1}`, get: () => [x[i], y[i]], set: (_, to) => (y[i] = to), step: [0, 0.05] });
  }

  return () => {
    const fits = members.map(tree);
    const average = inputs.map((_, i) => mean(fits.map((fit) => fit[i])));
    plot.curve(f, "lk-truth lk-dashed");
    plot.line(fits.at(-1).map((value, i) => [inputs[i], value]), "lk-estimate lk-faint");
    plot.line(average.map((value, i) => [inputs[i], value]), "lk-estimate");
    return {
      trees: members.length,
      "mean error of the trees": mean(fits.map(error)),
      "error of their average": error(average),
      "one tree on all the cases": error(tree(range(x.length))),
    };
  };
});
