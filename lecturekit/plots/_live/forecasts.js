// Drag the forecast for each of four groups, and see which measures notice.
lkLive.define("forecasts", (figure, state) => {
  const { sum, mean } = lkLive;
  const { ill, size, said } = state;
  const shares = ill.map((count) => count / size);
  const plot = figure.plot({ x: [0, 1], y: [0, 1], xlabel: "forecast", ylabel: "share with cancer", height: 270 });
  figure.key({ calibrated: "lk-truth lk-dashed", "your forecasts": "lk-estimate" });
  for (const i of ill.keys()) {
    plot.handle({ label: `Group ${"ABCD"[i]}`, get: () => [said[i], shares[i]], set: (to) => (said[i] = to), step: [0.01, 0], style: "lk-estimate", sign: "ABCD"[i] });
  }
  figure.button("Tell the truth", () => said.splice(0, said.length, ...shares));

  return () => {
    plot.curve((x) => x, "lk-truth lk-dashed");
    for (const [i, share] of shares.entries()) plot.line([[said[i], share], [share, share]], "lk-guide");
    plot.line(said.map((value, i) => [value, shares[i]]), "lk-estimate");
    // A loss that depends on the probability given to what happened.
    const average = (loss) => mean(shares.map((share, i) => share * loss(said[i]) + (1 - share) * loss(1 - said[i])));
    const wins = ill.flatMap((sick, i) => ill.map((other, j) => (sick * (size - other) * (1 + Math.sign(said[i] - said[j]))) / 2));
    const log = average((given) => -Math.log(given));
    return {
      forecasts: said.map((value) => value.toFixed(2)).join(", "),
      AUC: sum(wins) / (sum(ill) * (size * ill.length - sum(ill))),
      "Brier score": average((given) => (1 - given) ** 2),
      "log score": Number.isFinite(log) ? log : "infinite",
    };
  };
});
