// Mark these words wherever they stand in an element's prose.
window.lkMark = (element, words) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(".math, script, style, .lk-stage")) texts.push(walker.currentNode);
  for (const text of texts) {
    const pieces = text.data.split(/([\p{L}\d]+(?:[-_][\p{L}\d]+)*)/u);
    const marked = (piece) => Object.assign(document.createElement("mark"), { textContent: piece });
    if (pieces.some((piece) => words.includes(piece))) text.replaceWith(...pieces.map((piece) => (words.includes(piece) ? marked(piece) : piece)));
  }
};

{
  const WIDE = "article :is(div.math, .output, pre, dt.sig, .pst-scrollable-table-container, .lk-pictures, .lk-question table)";

  // Whatever scrolls sideways must say so, and be reachable by keyboard. Only the laid-out page can tell what does.
  const scrollers = new ResizeObserver((entries) => {
    for (const { target } of entries) showScrolling(target);
  });

  const showScrolling = (element) => {
    const scrolls = element.scrollWidth > element.clientWidth + 1;
    if (scrolls) element.tabIndex = 0;
    else element.removeAttribute("tabindex");
    element.classList.toggle("lk-scrolls", scrolls);
    if (!element.querySelector("table, img")) return;
    if (!element.nextElementSibling?.matches(".lk-more")) element.insertAdjacentHTML("afterend", '<p class="lk-more">Scroll sideways for the rest →</p>');
    element.nextElementSibling.hidden = !scrolls;
  };

  const offerEnlarging = (pictures) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "lk-enlarge", textContent: "Enlarge" });
    button.addEventListener("click", () => {
      button.textContent = pictures.classList.toggle("lk-enlarged") ? "Shrink" : "Enlarge";
      showScrolling(pictures);
    });
    pictures.before(button);
  };

  // A link or a search may lead to the heading of a folded second reading, or into it.
  const unfoldTarget = () => {
    const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    target?.closest(".lk-deeper")?.querySelector(".lk-second-reading").toggleAttribute("open", true);
    return target;
  };
  window.addEventListener("hashchange", () => unfoldTarget()?.scrollIntoView());
  window.addEventListener("beforeprint", () => {
    for (const fold of document.querySelectorAll(".lk-second-reading")) fold.open = true;
  });

  window.addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    for (const element of document.querySelectorAll(WIDE)) {
      showScrolling(element);
      scrollers.observe(element);
    }
    // Typesetting has moved the page since the browser went to the address.
    const target = unfoldTarget();
    const found = new URLSearchParams(location.search).get("found");
    if (target && found) window.lkMark(target, found.split(" "));
    if (performance.getEntriesByType("navigation")[0]?.type === "navigate") target?.scrollIntoView({ behavior: "instant" });
  });

  document.addEventListener("DOMContentLoaded", () => {
    document.querySelectorAll(".lk-pictures").forEach(offerEnlarging);
    // The theme's arrows that unfold a section of the menu have no name for a screen reader.
    for (const arrow of document.querySelectorAll(".bd-docs-nav a + details > summary")) {
      arrow.setAttribute("aria-label", `Pages of ${arrow.parentElement.previousElementSibling.textContent}`);
    }
  });
}
