// Step through EM. `first` holds the first component's responsibilities between an E step and its M step.
lkLive.define("mixture", (figure, state) => {
  const { sum } = lkLive;
  const { x, means, sds, shares } = state;
  const LEAST_SD = 0.05; // or a component could close on one case
  const plot = figure.plot({ x: [-1, 11], y: [0, 0.32], xlabel: "input x", ylabel: "share × density", height: 270 });
  figure.key({ "component 1": "lk-class0", "component 2": "lk-class1 lk-dashed" });
  const height = (k, at) => (shares[k] * Math.exp(-(((at - means[k]) / sds[k]) ** 2) / 2)) / (sds[k] * Math.sqrt(2 * Math.PI)) + 1e-300;
  const total = (at) => height(0, at) + height(1, at);

  function halfRound() {
    if (!state.first) return (state.first = x.map((at) => height(0, at) / total(at)));
    for (const [k, r] of [state.first, state.first.map((value) => 1 - value)].entries()) {
      const count = sum(r) + 1e-12;
      shares[k] = count / x.length;
      means[k] = sum(x.map((at, i) => r[i] * at)) / count;
      sds[k] = Math.max(Math.sqrt(sum(x.map((at, i) => r[i] * (at - means[k]) ** 2)) / count), LEAST_SD);
    }
    state.first = null;
  }
  const next = figure.button("E step", halfRound);
  figure.button("Ten rounds", () => lkLive.range(20).forEach(halfRound));
  for (const k of [0, 1]) {
    const set = (to) => ([means[k], state.first] = [to, null]);
    plot.handle({ label: `Mean ${k + 1}`, get: () => [means[k], 0.3], set, step: [0.1, 0], style: `lk-class${k}`, sign: k + 1 });
  }

  return () => {
    next.textContent = state.first ? "M step" : "E step";
    plot.curve((at) => height(0, at), "lk-class0");
    plot.curve((at) => height(1, at), "lk-class1 lk-dashed");
    for (const [i, at] of x.entries()) {
      plot.dot(at, 0.005, "lk-data", 5);
      if (!state.first) continue;
      const bar = (low, high, style) => plot.line([[at - 0.12, low], [at + 0.12, low], [at + 0.12, high], [at - 0.12, high]], `lk-area ${style}`);
      const cut = 0.02 + 0.1 * state.first[i];
      bar(0.02, cut, "lk-class0");
      bar(cut, 0.12, "lk-class1");
    }
    return { "first mean": means[0], "second mean": means[1], "first share": shares[0], "log-likelihood": sum(x.map((at) => Math.log(total(at)))) };
  };
});
