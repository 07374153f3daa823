// Plants what the oldest supported browsers lack in a page, and expects the linter to refuse it.
const assert = require("node:assert");
const { test } = require("node:test");
const { ESLint } = require("eslint");

const linter = new ESLint({ overrideConfigFile: require.resolve("./eslint.config.cjs") });

async function complaints(kind, source) {
  const [{ messages }] = await linter.lintText(source, { filePath: `controller/planted.${kind}` });
  return messages.map(({ message }) => message).join("\n");
}

const REFUSED = [
  ["css", "a { & b { top: 0 } }", "nesting is not in chrome 94, safari 15"],
  ["css", "a { .b { top: 0 } }", "nesting is not in"],
  ["css", "a { b { top: 0 } }", "nesting is not in"],
  ["css", "a { @media print { top: 0 } }", "nesting is not in"],
  ["css", "a { color: color-mix(in srgb, red, blue) }", "color-mix() is not in"],
  ["css", "a { --tone: color-mix(in srgb, red, blue) }", "color-mix() is not in"],
  ["css", "a:has(b) { top: 0 }", ":has is not in"],
  ["css", "a:not(:has(b)) { top: 0 }", ":has is not in"],
  ["css", "a { width: 5cqw }", "cqw is not in"],
  ["css", "a { --x: calc(-0.5cqmin * 2) }", "cqmin is not in"],
  ["css", "@container (min-width: 1px) { a { top: 0 } }", "@container is not in"],
  ["css", "@media (width < 9px) { a { top: 0 } }", "a range is not in"],
  ["css", "a { height: 100dvh }", "dvh is not in"],
  ["css", "a { translate: 1px }", "translate is not in chrome 94"],
  ["css", "a { overflow-wrap: anywhere }", "anywhere is not in safari 15"],
  ["css", "a { user-select: none }", "user-select is not in safari 15"],
  ["js", "export const last = (list) => list.findLast(Boolean);", "findLast is not in"],
  ["js", "export const last = (list) => list?.at(-1);", "at is not in safari 15"],
  ["js", "structuredClone({});", "structuredClone is not in"],
  ["js", "window.structuredClone({});", "structuredClone is not in"],
  ["js", "AbortSignal.timeout(1);", "timeout is not in"],
  ["js", "Object.hasOwn({}, 'a');", "hasOwn is not in safari 15"],
  ["js", "new BroadcastChannel('a');", "BroadcastChannel is not in safari 15"],
  ["js", "export const paint = (ctx) => ctx.roundRect();", "roundRect is not in"],
  ["js", "export const blur = (ctx) => (ctx.filter = '');", "filter is not in safari 15"],
  ["js", "export const open = (node) => node.showModal();", "showModal is not in safari 15"],
  ["js", "export const make = (el) => el('dialog.wide');", "<dialog> is not in safari 15"],
  ["js", "/(?<=a)b/.test('');", "lookbehind is not in safari 15"],
  ["js", "export class A { static { A.b = 1; } }", "a static block is not in safari 15"],
  ["js", "/a/v.test('');", "Parsing error"],
  ["html", "<dialog></dialog>", "<dialog> is not in safari 15"],
  ["html", "<main inert></main>", "inert is not in"],
];
const ALLOWED = [
  ["css", "@supports (height: 100dvh) { a { height: 100dvh } }"],
  ["css", "a { -webkit-user-select: none; user-select: none }"],
  ["css", "a:is(b, i) { inset: 0; aspect-ratio: 2; content: 'color-mix(' }"],
  ["js", "export const tidy = (words) => words?.replaceAll('a', 'b').split('').filter(Boolean);"],
  ["html", "<details open><summary>More</summary></details>"],
];

for (const [kind, source, words] of REFUSED)
  test(`refuses ${source}`, async () => {
    const said = await complaints(kind, source);
    assert.ok(said.includes(words), `the linter said: ${said || "nothing"}`);
  });

for (const [kind, source] of ALLOWED)
  test(`allows ${source}`, async () => assert.equal(await complaints(kind, source), ""));
