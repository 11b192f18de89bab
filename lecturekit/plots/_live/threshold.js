// Drag a threshold between two normal classes, and change the prior and the cost of a miss.
lkLive.define("threshold", (figure, state) => {
  const { sum, grid } = lkLive;
  const span = [-4, 4];
  const bell = (z) => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
  // The area under the bell to the left of z, by the trapezium rule.
  const below = (z) => 0.5 + ((sum(grid([0, z], 401).map(bell)) - (bell(0) + bell(z)) / 2) * z) / 400;
  const plot = figure.plot({ x: span, y: [0, 0.3], xlabel: "marker x", ylabel: "cost × prior × density" });
  figure.key({ healthy: "lk-class0", cancer: "lk-class1 lk-dashed", "false alarms": "lk-area lk-class0", misses: "lk-area lk-class1" });

  const rescale = () => (plot.y[1] = 0.45 * Math.max(1 - state.prior, state.cost * state.prior));
  const get = () => [state.threshold, 0.95 * plot.y[1]];
  plot.handle({ label: "Threshold", get, set: (x) => (state.threshold = x), step: [0.05, 0], style: "lk-estimate" });
  figure.setting("cost", "Cost of a miss", [0.5, 1, 2, 3, 5, 10], rescale);
  figure.setting("prior", "Prior of cancer", [0.05, 0.1, 0.2, 0.333, 0.5, 0.7], rescale);
  rescale();

  return () => {
    const { threshold, cost, prior } = state;
    const healthy = (x) => (1 - prior) * bell(x + 1);
    const cancer = (x) => cost * prior * bell(x - 1);
    const alarms = (t) => (1 - prior) * (1 - below(t + 1));
    const misses = (t) => prior * below(t - 1);
    const risk = (t) => alarms(t) + cost * misses(t);
    plot.area(healthy, [threshold, span[1]], "lk-class0");
    plot.area(cancer, [span[0], threshold], "lk-class1");
    plot.curve(healthy, "lk-class0");
    plot.curve(cancer, "lk-class1 lk-dashed");
    plot.upright(threshold, "lk-estimate");
    const crossing = Math.log((1 - prior) / (cost * prior)) / 2;
    return { threshold: threshold.toFixed(2), "false alarms": alarms(threshold), misses: misses(threshold), "your risk": risk(threshold), "Bayes risk": risk(crossing) };
  };
});
