// ESLint's recommended rules, for the pages and for the Pi's polkit rule, and the rules that keep
// the pages to what the oldest supported browsers have.
const { default: css } = require("@eslint/css");
const { configs } = require("@eslint/js");
const html = require("@html-eslint/parser");
const { browser } = require("globals");
const browsers = require("./browsers.cjs");

module.exports = [
  { plugins: { browsers, css }, linterOptions: { reportUnusedDisableDirectives: "error" } },
  { ...configs.recommended, files: ["**/*.js", "**/polkit.rules"] },
  {
    // Those browsers parse all of ECMAScript 2022 but for the parts that browsers/js refuses.
    files: ["**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: browser },
    rules: { "browsers/js": "error" },
  },
  { files: ["**/*.css"], language: "css/css", rules: { "browsers/css": "error" } },
  { files: ["**/*.html"], languageOptions: { parser: html }, rules: { "browsers/html": "error" } },
  {
    // This script has to run in the browsers that it turns away.
    files: ["**/old-browser.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
  {
    // polkit runs its rules in Duktape, which knows only ECMAScript 5.
    files: ["**/polkit.rules"],
    languageOptions: { ecmaVersion: 5, sourceType: "script", globals: { polkit: "readonly" } },
  },
];
