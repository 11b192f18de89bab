// Drag the two edges of a quarantine folder over calibrated forecasts, and change what mistakes cost.
lkLive.define("quarantine", (figure, state) => {
  const { sum } = lkLive;
  const { forecast, share } = state;
  const plot = figure.plot({ x: [0, 1], y: [0, 0.16], xlabel: "forecast probability of spam", ylabel: "share of the mail" });
  figure.key({ "good mail": "lk-area lk-class0", "spam, stacked above it": "lk-area lk-class1" });

  const edge = (name, label, height, limit) =>
    plot.handle({ label, get: () => [state[name], height], set: (to) => (state[name] = limit(to)), step: [0.02, 0], style: "lk-estimate" });
  edge("low", "Quarantine from", 0.115, (to) => Math.min(to, state.high));
  edge("high", "Delete from", 0.085, (to) => Math.max(to, state.low));
  figure.setting("lost", "Cost of losing good mail", [1, 2, 5, 10, 20]);
  figure.setting("doubt", "Cost of quarantine", [0.1, 0.2, 0.3, 0.5, 0.8]);

  return () => {
    const { low, high, lost, doubt } = state;
    const risks = (q) => [q, doubt, lost * (1 - q)];
    const folder = (q) => (q >= low) + (q >= high);
    const overall = (value) => sum(forecast.map((q, i) => share[i] * value(q)));
    for (const [i, q] of forecast.entries()) {
      const bar = (from, to, style) => plot.line([[q - 0.009, from], [q - 0.009, to], [q + 0.009, to], [q + 0.009, from]], `lk-area ${style}`);
      bar(0, share[i] * (1 - q), "lk-class0");
      bar(share[i] * (1 - q), share[i], "lk-class1");
    }
    for (const at of [low, high]) plot.upright(at, "lk-estimate");
    for (const [from, to, words] of [[0, low, "inbox"], [low, high, "quarantine"], [high, 1, "delete"]]) {
      if (plot.px(to) - plot.px(from) > 6.5 * words.length) plot.text((from + to) / 2, 0.158, words);
    }
    return {
      from: low.toFixed(2),
      to: high.toFixed(2),
      quarantined: overall((q) => +(folder(q) === 1)),
      "your cost": overall((q) => risks(q)[folder(q)]),
      "least possible": overall((q) => Math.min(...risks(q))),
    };
  };
});
