// Print one chapter's summary without the others.
document.addEventListener("DOMContentLoaded", () => {
  for (const summary of document.querySelectorAll(".lk-summary")) {
    const row = Object.assign(document.createElement("p"), { className: "lk-practice lk-on-screen" });
    summary.before(row);
    lkAnswers.button(row, "Print this summary", () => {
      summary.parentElement.classList.add("lk-printing");
      addEventListener("afterprint", () => summary.parentElement.classList.remove("lk-printing"), { once: true });
      print();
    });
  }
});
