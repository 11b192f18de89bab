// Step AdaBoost through ten points. A disc's area is the weight that the next stump will see.
lkLive.define("adaboost", (figure, state) => {
  const { sum, range } = lkLive;
  const MOST = 12;
  const { x, u } = state;
  const plot = figure.plot({ x: [0, 11], y: [0, 11], xlabel: "input x₁", ylabel: "input x₂", height: 320 });
  figure.key({ "newest stump": "lk-estimate", "earlier stumps": "lk-estimate lk-faint", "the vote says +": "lk-area lk-class1" });
  const colour = (i) => (u[i] > 0 ? "lk-class1" : "lk-class0");

  figure.button("Next round", () => (state.rounds = Math.min(state.rounds + 1, MOST)));
  figure.button("Back", () => (state.rounds = Math.max(state.rounds - 1, 0)));
  for (const i of x.keys()) {
    const sign = u[i] > 0 ? "+" : "−";
    plot.handle({ label: `Case ${"ABCDEFGHIJ"[i]}, ${sign}1`, get: () => x[i], set: (...to) => (x[i] = to), step: [1, 1], style: colour(i), sign });
  }

  const stumps = [0, 1].flatMap((axis) => range(11).flatMap((cut) => [1, -1].map((side) => ({ axis, cut: cut + 0.5, side }))));
  const vote = ({ axis, cut, side }, point) => (point[axis] > cut ? side : -side);
  const score = (members, point) => sum(members.map((member) => member.alpha * vote(member, point)));
  function weights(members) {
    const losses = x.map((point, i) => Math.exp(-u[i] * score(members, point)));
    return losses.map((loss) => loss / sum(losses));
  }

  function boost() {
    const members = [];
    // A stump with no mistakes has the whole say, and ends the run.
    while (members.length < state.rounds && members.at(-1)?.error !== 0) {
      const w = weights(members);
      const tried = stumps.map((stump) => ({ ...stump, error: sum(w.filter((_, i) => vote(stump, x[i]) !== u[i])) }));
      const best = tried.reduce((a, b) => (b.error < a.error - 1e-9 ? b : a));
      members.push({ ...best, alpha: best.error ? Math.log(1 / best.error - 1) / 2 : 1 });
    }
    return members;
  }

  return () => {
    const members = boost();
    const last = members.at(-1);
    const edges = (axis) => [0, ...new Set(members.filter((m) => m.axis === axis).map((m) => m.cut).sort((a, b) => a - b)), 11];
    const spans = (axis) => edges(axis).slice(1).map((high, i) => [edges(axis)[i], high]);
    for (const [a, b] of spans(0)) {
      for (const [c, d] of spans(1)) {
        if (score(members, [(a + b) / 2, (c + d) / 2]) > 1e-9) plot.line([[a, c], [b, c], [b, d], [a, d]], "lk-area lk-class1");
      }
    }
    for (const member of members) {
      const ends = [0, 11].map((end) => (member.axis ? [end, member.cut] : [member.cut, end]));
      plot.line(ends, member === last ? "lk-estimate" : "lk-estimate lk-faint");
    }
    for (const [i, w] of weights(members).entries()) {
      const radius = 56 * Math.sqrt(w);
      const clear = ((Math.max(radius, 14) + 4) * 11) / plot.inner[1];
      plot.dot(...x[i], `${colour(i)} lk-faint`, radius);
      plot.text(x[i][0], x[i][1] + (x[i][1] > 9 ? -clear - 0.4 : clear), `${"ABCDEFGHIJ"[i]} ${w.toFixed(2)}`);
    }
    if (!last) return { rounds: 0, "every weight": 1 / x.length };
    return {
      rounds: members.length,
      "weighted error ε": last.error,
      "say α": last.error ? last.alpha : "all",
      "mistakes of the vote": x.filter((point, i) => u[i] * score(members, point) <= 1e-9).length,
    };
  };
});
