// Sends a browser that is too old for the page to a notice that says so. Each page loads this
// first, and it is written in ECMAScript 5 so that any browser can run it.

// An error's cause came with Safari 15, Chromium 93 and Firefox 91.
// @ts-expect-error: the pages are checked against ECMAScript 2021, which has no cause.
if (!new Error("", { cause: true }).cause) location.replace("/static/shared/old-browser.html");
