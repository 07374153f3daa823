// Replaces the page with a notice in a browser that is too old to show it. It is the first thing
// that each page loads, and is written in ECMAScript 5 so that any browser can run it.

(function () {
  // An error's cause came with Safari 15, Chromium 93 and Firefox 91.
  // @ts-expect-error: the pages are checked against ECMAScript 2021, which has none.
  if (new Error("", { cause: true }).cause) return;

  function add(parent, tag, text) {
    var node = parent.appendChild(document.createElement(tag));
    node.textContent = text || "";
    return node;
  }

  window.stop(); // nothing more of the page is read, so none of its own scripts run
  var page = document.documentElement;
  var sheet = add(document.head, "link");
  sheet.rel = "stylesheet";
  sheet.href = "/static/pair/pair.css";
  var body = document.body || add(page, "body");
  add(body, "h1", "This browser is too old for hackdeck");
  add(body, "p", "It needs Chrome or Chromium 94, Safari or iOS 15, or a current Firefox.");
  add(body, "p", "Update the browser, or open this address on a newer device.");
  add(body, "p", "For an older TV, plug a laptop into it and open the page there.");
})();
