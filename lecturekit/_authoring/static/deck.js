// Typeset a deck, fit each slide to the screen, and then hand it to reveal.js, or leave it laid out for printing.
{
  const [LARGEST, SMALLEST] = [34, 22];
  const LIVE_SCALES = [1.7, 1.6, 1.5, 1.4];
  const asked = new URLSearchParams(location.search);
  const slides = [...document.querySelectorAll(".slides > section")];
  const spills = (element) => element.scrollHeight > element.clientHeight + 1;

  // A transform takes up no room, so the margin stands in for what it adds.
  const enlarge = (figure, scale = figure.style.getPropertyValue("--scale")) => {
    figure.style.setProperty("--scale", scale);
    figure.style.marginBottom = `${(scale - 1) * figure.offsetHeight}px`;
  };

  const fit = (slide) => {
    const body = slide.querySelector(".lk-body");
    const live = asked.has("print-pdf") ? [] : [...slide.querySelectorAll("[data-live]")];
    live.forEach((figure) => enlarge(figure, LIVE_SCALES.at(-1)));
    for (let size = LARGEST; body && size >= SMALLEST; size--) {
      body.style.fontSize = `${size}px`;
      for (const wide of body.querySelectorAll(".math.block, pre, table")) {
        wide.style.fontSize = "";
        const drawn = wide.querySelector("svg");
        // A numbered formula fills its line whatever its size, and MathJax states the room that it needs.
        const needs = () => (drawn?.style.minWidth ? parseFloat(getComputedStyle(drawn).minWidth) : wide.scrollWidth);
        const room = wide.parentElement.clientWidth;
        if (needs() > room) wide.style.fontSize = `${(0.98 * parseFloat(getComputedStyle(wide).fontSize) * room) / needs()}px`;
      }
      if (!spills(body) && ![...body.querySelectorAll(".lk-words")].some(spills)) break;
    }
    // A live figure takes what room the words leave it.
    for (const scale of live.length ? LIVE_SCALES : []) {
      live.forEach((figure) => enlarge(figure, scale));
      if (!spills(body)) break;
    }
    for (const figure of live) new ResizeObserver(() => enlarge(figure)).observe(figure);
  };

  // What follows one pause, or makes one line of a derivation, appears together.
  const numberSteps = (slide) => {
    const steps = [];
    for (const fragment of slide.querySelectorAll(".fragment")) {
      const line = fragment.getAttribute("class").match(/lk-step-\d+/)?.[0];
      const owner = line ? [...slide.querySelectorAll(".math")].indexOf(fragment.closest(".math")) : "";
      const step = line ? `${line} of ${owner}` : (fragment.dataset.pause ?? fragment);
      if (!steps.includes(step)) steps.push(step);
      fragment.dataset.fragmentIndex = steps.indexOf(step);
    }
  };

  // A focused control would swallow a clicker's keys. It keeps only those that work it.
  const releaseControl = (event) => {
    const control = document.activeElement;
    if (!control?.closest(".lk-slider, .lk-stage") || ["Tab", "Shift"].includes(event.key)) return;
    const isButton = control.matches("button");
    if (isButton ? event.key === "Enter" : /^(Arrow|Home|End)/.test(event.key)) return;
    event.preventDefault();
    control.blur();
  };

  // A clicker may send arrows, so a control that was worked by hand does not keep them.
  const releaseAfterPointer = () => {
    if (document.activeElement?.closest(".lk-slider, .lk-stage")) document.activeElement.blur();
  };

  // The speaker's window holds two more copies of the deck. They greet the projector's, and then all show what any does.
  const isCopy = asked.has("receiver");
  const peers = new Set(isCopy ? [parent.opener] : []);
  const figures = [...document.querySelectorAll(".lk-slider, [data-live]")];
  const tell = (message) => peers.forEach((peer) => peer?.postMessage({ lecturekit: message }, "*"));

  const shareFigure = (figure, index) => {
    const positions = () => [...figure.querySelectorAll(":scope > input, .lk-stage:not(.lk-echo) input")].map((e) => e.value);
    const stage = figure.querySelector(".lk-stage");
    const send = () => tell({ index, positions: positions(), picture: stage?.innerHTML });
    if (!stage) return figure.addEventListener("input", (event) => event.isTrusted && send());
    // A live figure draws random numbers, so the other window is sent its picture and not its clicks.
    const watcher = new MutationObserver(() => stage.hidden || send());
    const takeOver = () => {
      figure.querySelector(".lk-echo")?.remove();
      stage.hidden = false;
      watcher.observe(stage, { childList: true, subtree: true });
    };
    for (const type of ["pointerdown", "focusin"]) figure.addEventListener(type, takeOver, true);
  };

  const showFigure = ({ index, positions, picture }) => {
    let shown = figures[index];
    if (picture) {
      const stage = shown.querySelector(".lk-stage");
      shown.querySelector(".lk-echo")?.remove();
      stage.hidden = true;
      shown = shown.appendChild(Object.assign(document.createElement("div"), { className: "lk-stage lk-echo", innerHTML: picture }));
    }
    shown.querySelectorAll("input").forEach((input, place) => {
      input.value = positions[place];
      input.dispatchEvent(new Event("input"));
    });
  };

  const listen = ({ source, data }) => {
    if (!data?.lecturekit || !(isCopy ? peers.has(source) : source.parent.opener === window)) return;
    peers.add(source);
    if ("index" in data.lecturekit) showFigure(data.lecturekit);
  };

  const showVersion = () => {
    const isShort = asked.has("short");
    const kept = slides.filter((slide) => !(isShort && "skip" in slide.dataset));
    document.querySelector(".slides").replaceChildren(...kept);
    document.documentElement.classList.toggle("lk-short", isShort);
    let minute = 0;
    for (const slide of kept) {
      slide.querySelector(".lk-minute")?.replaceChildren(minute);
      minute += (slide.dataset.timing ?? 0) / 60;
    }
  };

  // The speaker's window reads the slides and their times once, so it is opened afresh.
  const changeVersion = (event) => {
    event.preventDefault();
    event.target.blur();
    if (asked.has("short")) asked.delete("short");
    else asked.set("short", "");
    history.replaceState(null, "", `?${asked}`.replace("short=", "short"));
    showVersion();
    Reveal.sync();
    Reveal.slide(0);
    const speaker = [...peers].find((peer) => !peer.closed)?.parent;
    peers.clear();
    speaker?.close();
    if (speaker) Reveal.getPlugin("notes").open();
  };

  const start = async () => {
    await MathJax.startup.defaultPageReady();
    await document.fonts.ready;
    // The speaker's window lacks the style that hides a formula's copy for screen readers.
    for (const copy of document.querySelectorAll("aside.notes mjx-assistive-mml")) copy.remove();
    const versions = document.querySelector(".lk-versions");
    versions.hidden = isCopy || !document.querySelector("[data-skip]");
    document.documentElement.classList.toggle("lk-print", asked.has("print-pdf"));
    slides.forEach(fit);
    showVersion();
    if (!asked.has("print-pdf")) {
      slides.forEach(numberSteps);
      figures.forEach(shareFigure);
      versions.addEventListener("click", changeVersion);
      window.addEventListener("message", listen);
      window.addEventListener("pointerup", () => setTimeout(releaseAfterPointer));
      document.documentElement.classList.add("lk-showing");
      window.addEventListener("keydown", releaseControl, true);
      await Reveal.initialize({
        ...{ width: 1280, height: 720, margin: 0, center: false, display: "flex", maxScale: 4, scrollActivationWidth: 0 },
        ...{ hash: true, transition: "none", controls: false, slideNumber: "c/t", plugins: [RevealNotes] },
        defaultTiming: document.querySelector("[data-timing]") ? 0 : null, // a number turns on the pacing clock
      });
      tell({});
    }
    document.documentElement.dataset.ready = "";
  };

  window.MathJax = {
    options: { enableMenu: false, skipHtmlTags: ["script", "style", "pre", "code"] },
    svg: { fontCache: "local" },
    startup: { pageReady: start },
  };
  for (const control of figures) control.dataset.preventSwipe = "";
}
