// Drag the least-squares coefficients of two inputs of length 1, and watch ridge and the lasso follow.
lkLive.define("budget", (figure, state) => {
  const { grid } = lkLive;
  const plots = ["ridge", "lasso"].map((name) => {
    const plot = figure.plot({ x: [-4, 4], y: [-4, 4], xlabel: `${name}: coefficient b₁`, ylabel: "coefficient b₂", height: 290 });
    plot.handle({ label: `Least squares, for ${name}`, get: () => state.free, set: (...to) => (state.free = to), step: [0.1, 0.1], sign: "+" });
    return plot;
  });
  figure.key({ budget: "lk-area lk-estimate", "equal RSS, round least squares": "lk-data" });
  figure.setting("penalty", "Penalty λ", [0.1, 0.3, 0.6, 1, 1.5, 2, 3]);
  figure.setting("correlation", "Correlation", [-0.8, -0.5, 0, 0.5, 0.8]);

  return () => {
    const { free, penalty, correlation: rho } = state;
    const z = [0, 1].map((j) => free[j] + rho * free[1 - j]);
    const ridge = [0, 1].map((j) => ((1 + penalty) * z[j] - rho * z[1 - j]) / ((1 + penalty) ** 2 - rho ** 2));
    const lasso = [0, 0];
    for (let step = 0; step < 400; step++) {
      const partial = z[step % 2] - rho * lasso[1 - (step % 2)];
      lasso[step % 2] = Math.sign(partial) * Math.max(Math.abs(partial) - penalty, 0) + 0;
    }
    // The points round a centre at which a measure of size equals that of a given step.
    const level = (centre, size, step) =>
      grid([0, 2 * Math.PI]).map((angle) => {
        const way = [Math.cos(angle), Math.sin(angle)];
        return way.map((value, j) => centre[j] + (value * size(...step)) / size(...way));
      });
    const misfit = (a, b) => Math.sqrt(a * a + 2 * rho * a * b + b * b);
    for (const [plot, fit, size] of [[plots[0], ridge, Math.hypot], [plots[1], lasso, (a, b) => Math.abs(a) + Math.abs(b)]]) {
      plot.squareUp(0, 7);
      plot.upright(0);
      plot.curve(() => 0, "lk-guide");
      plot.line(level([0, 0], size, fit), "lk-area lk-estimate");
      plot.line(level(free, misfit, [fit[0] - free[0], fit[1] - free[1]]), "lk-data");
      plot.dot(...fit, "lk-estimate", 6);
    }
    return { "least squares": free.map((value) => value.toFixed(1)).join(", "), "ridge b₁": ridge[0], "ridge b₂": ridge[1], "lasso b₁": lasso[0], "lasso b₂": lasso[1] };
  };
});
