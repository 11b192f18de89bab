// Typeset a deck, fit each slide to the screen, and then hand it to reveal.js, or leave it laid out for printing.
{
  const [LARGEST, SMALLEST] = [34, 22];
  const asked = new URLSearchParams(location.search);
  const slides = [...document.querySelectorAll(".slides > section")];
  const spills = (element) => element.scrollHeight > element.clientHeight + 1;

  const fit = (slide) => {
    const body = slide.querySelector(".lk-body");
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
    const live = slide.querySelector("[data-live]");
    for (const zoom of live && !asked.has("print-pdf") ? [1.7, 1.6, 1.5, 1.4] : []) {
      live.style.zoom = zoom;
      if (!spills(body)) break;
    }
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

  const start = async () => {
    await MathJax.startup.defaultPageReady();
    await document.fonts.ready;
    if (asked.has("short")) for (const slide of slides) if ("skip" in slide.dataset) slide.remove();
    if (!document.querySelector("[data-skip]")) document.querySelector("a[href='?short']").hidden = true;
    document.documentElement.classList.toggle("lk-print", asked.has("print-pdf"));
    slides.forEach(fit);
    if (!asked.has("print-pdf")) {
      slides.forEach(numberSteps);
      document.documentElement.classList.add("lk-showing");
      window.addEventListener("keydown", releaseControl, true);
      await Reveal.initialize({
        ...{ width: 1280, height: 720, margin: 0, center: false, display: "flex", maxScale: 4, scrollActivationWidth: 0 },
        ...{ hash: true, transition: "none", controls: false, slideNumber: "c/t", plugins: [RevealNotes] },
      });
    }
    document.documentElement.dataset.ready = "";
  };

  window.MathJax = {
    options: { enableMenu: false, skipHtmlTags: ["script", "style", "pre", "code"] },
    svg: { fontCache: "local" },
    startup: { pageReady: start },
  };
  for (const control of document.querySelectorAll(".lk-slider, [data-live]")) control.dataset.preventSwipe = "";
}
