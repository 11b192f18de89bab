import js from "@eslint/js";
import globals from "globals";

// Defined by one script of a page for the others, or by Sphinx and reveal.js.
const shared = ["lkAnswers", "lkLive", "lkMark", "lkPractice", "lkProgress", "MathJax", "Reveal", "RevealNotes", "Stemmer", "stopwords"];

export default [
  js.configs.recommended,
  {
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, ...Object.fromEntries(shared.map((name) => [name, "readonly"])) },
    },
  },
];
