// ESLint's recommended rules, for the pages and for the Pi's polkit rule.
const { configs } = require("@eslint/js");
const { browser } = require("globals");

module.exports = [
  configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: browser } },
  {
    // polkit runs its rules in Duktape, which knows only ECMAScript 5.
    files: ["**/polkit.rules"],
    languageOptions: { ecmaVersion: 5, sourceType: "script", globals: { polkit: "readonly" } },
  },
];
