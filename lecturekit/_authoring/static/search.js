// Rank the book's passages against a query. Stemmer and stopwords are Sphinx's.
window.Search ??= (() => {
  const here = document.currentScript.src;
  const stems = new Map();
  const WORD = /[\p{L}\d²]+(?:[-_][\p{L}\d]+)*/gu;
  const SHOWN = 40;
  const query = (new URLSearchParams(location.search).get("q") ?? "").trim();

  // One key for "regularization" and "regularised", for "neighbors" and "neighbour", or for "R2" and "R²".
  function key(word) {
    if (!stems.has(word)) {
      const plain = word.normalize("NFKD").replace(/[\p{M}_-]/gu, "").toLowerCase();
      stems.set(word, new Stemmer().stemWord(plain.replace(/([a-z]{3}[iy])s(?=e|ing|ation)/, "$1z").replace(/(?<=[a-z]{3})our/, "or")));
    }
    return stems.get(word);
  }

  // "k-NN" counts as "kNN", "k" and "NN".
  const keysOf = (word) => [...new Set([word, ...word.split(/[-_]/)].map(key))];
  const keys = (text) => (text.match(WORD) ?? []).flatMap(keysOf);

  function weight(address) {
    if (address.startsWith("notebooks/")) return 1;
    if (address.includes("/api/")) return 0.25;
    return address.includes("glossary") ? 0.7 : 0.5;
  }

  function rank(passages, query) {
    const meant = (text) => (text.replace(/\^2|(?<=\b\p{L})[- ]squared\b/gu, "²").match(WORD) ?? []).filter((word) => !stopwords.includes(word.toLowerCase()));
    const words = meant(query);
    // Whether a title, a heading or a term in bold is the query and no more, but for its number.
    const phrase = (text) => meant(text.replace(/^[\d.]+ | \d+$/g, "")).flatMap((word) => word.split("-")).map(key).join();
    const asked = phrase(query);
    const best = new Map();
    for (const [address, title, heading, bold, text] of words.length ? passages : []) {
      const fields = [[keys(text), 1], [keys(bold), 2], [keys(heading), 2], [keys(title), 1.5]];
      const worth = (term) => fields.reduce((total, [all, value]) => total + value * Math.log1p(all.filter((k) => k === term).length), 0);
      const scores = words.map((word) => worth(key(word)) || Math.min(...word.split(/[-_]/).map((part) => worth(key(part)))));
      const found = (text.match(WORD) ?? []).filter((word) => keysOf(word).some((k) => keys(words.join(" ")).includes(k)));
      if (scores.includes(0)) continue;
      const isTitle = phrase(title) === asked;
      if (!(found.length || address.includes("/api/") || (isTitle && heading === title))) continue;
      const aside = /^(Exercise|Further reading|Summary)/.test(heading) ? 0.6 : 1;
      const defines = bold.split("; ").some((term) => phrase(term) === asked) ? 2 : 1;
      const score = weight(address) * aside * defines * (isTitle ? 3 : 1) * scores.reduce((a, b) => a + b) * (text.toLowerCase().includes(query.toLowerCase()) ? 1.2 : 1);
      const place = address.includes("glossary") ? address : title + heading;
      if (!(best.get(place)?.score >= score)) best.set(place, { address, title, heading, text, score, found });
    }
    return [...best.values()].sort((a, b) => b.score - a.score);
  }

  function show(result, list) {
    const item = list.appendChild(document.createElement("li"));
    const link = item.appendChild(document.createElement("a"));
    const [page, anchor] = result.address.split("#");
    link.href = `${page}?${new URLSearchParams({ found: [...new Set(result.found)].join(" ") })}#${anchor}`;
    link.textContent = result.heading === result.title ? result.title : `${result.title} › ${result.heading}`;
    const first = Math.max(result.text.indexOf(result.found[0]), 0);
    const start = first > 110 ? result.text.indexOf(" ", first - 90) : 0;
    const excerpt = result.text.slice(start, start + 260);
    const paragraph = item.appendChild(document.createElement("p"));
    paragraph.textContent = `${start ? "…" : ""}${excerpt}${start + 260 < result.text.length ? "…" : ""}`;
    lkMark(paragraph, result.found);
  }

  function setIndex(passages) {
    const [results, area] = [rank(passages, query), document.getElementById("search-results")];
    const summary = area.appendChild(document.createElement("p"));
    summary.setAttribute("role", "status");
    summary.textContent = results.length
      ? `Passages found: ${results.length}.${results.length > SHOWN ? ` Here are the best ${SHOWN}.` : ""}`
      : "No passage has all of those words. Try fewer, or look in the glossary.";
    const list = area.appendChild(document.createElement("ol"));
    for (const result of results.slice(0, SHOWN)) show(result, list);
  }

  // The theme loads this script on every page, and only the search page needs the passages.
  document.addEventListener("DOMContentLoaded", () => {
    if (!query || !document.getElementById("search-results")) return;
    for (const field of document.querySelectorAll("input[name=q]")) field.value = query;
    document.head.appendChild(document.createElement("script")).src = new URL("passages.js", here);
  });

  return { setIndex };
})();
