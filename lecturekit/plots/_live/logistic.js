// Move a logistic curve through six cases, or let an optimiser move it. `b` is the intercept and the slope.
lkLive.define("logistic", (figure, state) => {
  const { sum } = lkLive;
  const RATE = 0.05;
  const GRIP = 2.5; // the input at which the slope's handle sits
  const { x, y } = state;
  const curve = figure.plot({ x: [-4, 4], y: [0, 1], xlabel: "input x", ylabel: "probability of class 1" });
  const bowl = figure.plot({ x: [-1, 4], y: [0, 8], xlabel: "slope, at this intercept", ylabel: "loss J" });
  figure.key({ "curve, and its loss": "lk-estimate", "y − q": "lk-guide", "Newton's parabola": "lk-average lk-dashed" });

  const chance = ([b0, b1], at) => 1 / (1 + Math.exp(-b0 - b1 * at));
  const loss = ([b0, b1]) => sum(x.map((at, i) => Math.log1p(Math.exp((1 - 2 * y[i]) * (b0 + b1 * at)))));
  const gradient = (b) => [0, 1].map((power) => sum(x.map((at, i) => (chance(b, at) - y[i]) * at ** power)));
  const curvature = (b) => [0, 1, 2].map((power) => sum(x.map((at) => chance(b, at) * (1 - chance(b, at)) * at ** power)));
  const logOdds = (q) => -Math.log(1 / Math.min(Math.max(q, 0.01), 0.99) - 1);
  const move = (by, b) => Object.assign(state, { by, before: state.b, b });

  function newton(b) {
    const [[g0, g1], [h00, h01, h11]] = [gradient(b), curvature(b)];
    const determinant = h00 * h11 - h01 ** 2;
    const step = [(h01 * g1 - h11 * g0) / determinant, (h01 * g0 - h00 * g1) / determinant];
    // From far away a full step can overshoot.
    for (let share = 1; share > 1e-9; share /= 2) {
      const next = b.map((value, j) => value + share * step[j]);
      if (next.every(Number.isFinite) && loss(next) <= loss(b)) return next;
    }
    return b;
  }

  const grip = (label, at, withLogOdds) =>
    curve.handle({ label, get: () => [at, chance(state.b, at)], set: (_, q) => move("hand", withLogOdds(logOdds(q))), step: [0, 0.01], style: "lk-estimate" });
  grip("Intercept: the probability at x = 0", 0, (z) => [z, state.b[1]]);
  grip(`Slope: the probability at x = ${GRIP}`, GRIP, (z) => [state.b[0], (z - state.b[0]) / GRIP]);
  figure.button("Gradient step", () => move("gradient", gradient(state.b).map((g, j) => state.b[j] - RATE * g)));
  figure.button("Newton step", () => move("newton", newton(state.b)));
  figure.button("Swap the middle labels", () => {
    [y[2], y[3]] = [y[3], y[2]];
    move("hand", state.b);
  });

  return () => {
    const { b } = state;
    const [here, tilt, bend] = [loss(b), gradient(b)[1], curvature(b)[2]];
    curve.curve((at) => chance(b, at), "lk-estimate");
    for (const [i, at] of x.entries()) {
      curve.line([[at, y[i]], [at, chance(b, at)]], "lk-guide");
      curve.dot(at, y[i], `lk-class${y[i]}`, 5);
    }
    bowl.curve((slope) => loss([b[0], slope]), "lk-estimate");
    bowl.curve((slope) => here + tilt * (slope - b[1]) + (bend * (slope - b[1]) ** 2) / 2, "lk-average lk-dashed");
    bowl.dot(b[1], here, "lk-truth", 5);
    const tidy = (value) => (Math.abs(value) < 5e-4 ? 0 : value);
    return { intercept: tidy(b[0]), slope: tidy(b[1]), loss: here, "gradient in the slope": tidy(tilt) };
  };
});
