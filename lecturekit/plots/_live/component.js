// Turn a line through the origin, and watch the variance along it trade against the error across it.
lkLive.define("component", (figure, state) => {
  const { mean } = lkLive;
  const { x } = state;
  const plot = figure.plot({ x: [-6, 6], y: [-6, 6], xlabel: "input x₁", ylabel: "input x₂", height: 320 });
  figure.key({ "your line": "lk-estimate", "what is lost": "lk-held lk-dashed" });
  plot.handle({ label: "Direction", get: () => state.towards, set: (...to) => (state.towards = to), step: [0.1, 0.1], style: "lk-estimate", sign: "↻" });
  figure.button("Along the first axis", () => (state.towards = [3, 0]));
  figure.button("The best line", () => {
    const moment = (i, j) => mean(x.map((point) => point[i] * point[j]));
    const angle = Math.atan2(2 * moment(0, 1), moment(0, 0) - moment(1, 1)) / 2;
    state.towards = [3 * Math.cos(angle), 3 * Math.sin(angle)];
  });

  return () => {
    plot.squareUp(0, 12);
    for (const point of x) plot.dot(...point, "lk-data", 6);
    const length = Math.hypot(...state.towards);
    if (!length) return { "No line:": "move the handle off the origin" };
    const v = state.towards.map((value) => value / length);
    const along = (t) => v.map((value) => t * value);
    const scores = x.map((point) => point[0] * v[0] + point[1] * v[1]);
    plot.line([along(-30), along(30)], "lk-estimate");
    for (const [i, score] of scores.entries()) {
      plot.line([x[i], along(score)], "lk-held lk-dashed");
      plot.dot(...along(score), "lk-estimate lk-hollow");
    }
    const kept = mean(scores.map((score) => score ** 2));
    const lost = mean(x.map((point) => (point[0] * v[1] - point[1] * v[0]) ** 2));
    return { "direction v": v.map((value) => value.toFixed(2)).join(", "), "variance along it": kept, "mean squared error": lost, "their sum": +(kept + lost).toFixed(6) };
  };
});
