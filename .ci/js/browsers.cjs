// ESLint rules that look up what a page uses in MDN's browser data, and refuse whatever one of the
// oldest supported browsers lacks.
const { api, css, html, javascript } = require("@mdn/browser-compat-data");

const OLDEST = { chrome: 94, safari: 15, safari_ios: 15 };
/** The CSS properties and HTML attributes that a browser may ignore with no harm to the page. */
const OPTIONAL = new Set([
  "-webkit-tap-highlight-color",
  "-webkit-touch-callout",
  "accent-color",
  "autocapitalize",
  "cursor",
  "overscroll-behavior",
  "resize",
  "scrollbar-color",
  "text-size-adjust",
  "text-wrap",
]);

/** Names the browsers that lack a feature, and also lack it under any of `prefixes`. */
function lacking(feature, prefixes = []) {
  const number = (version) => parseFloat(String(version).replace("≤", ""));
  const has = (oldest) => (support) =>
    number(support.version_added) <= oldest &&
    !(number(support.version_removed) <= oldest || support.flags || support.alternative_name) &&
    (!support.prefix || prefixes.includes(support.prefix));
  return Object.entries(feature?.__compat ? OLDEST : {})
    .filter(([name, oldest]) => ![feature.__compat.support[name] ?? []].flat().some(has(oldest)))
    .map((browser) => browser.join(" "));
}

/** Makes a rule from a function that is given `check` and returns ESLint's visitors. */
const rule = (visitors) => ({
  create(context) {
    function check(node, name, feature, prefixes) {
      const browsers = lacking(feature, prefixes).join(", ");
      if (browsers) context.report({ loc: node.loc, message: `${name} is not in ${browsers}` });
    }
    return visitors(check, context.sourceCode);
  },
});

// JavaScript

const CLASSES = { ...api, ...javascript.builtins };
/** The classes of the variables that always hold the same kind of thing. */
const CLASS_OF = {
  crypto: api.Crypto,
  ctx: api.CanvasRenderingContext2D,
  document: api.Document,
  navigator: api.Navigator,
  performance: api.Performance,
};
const globalNamed = (name) => CLASSES[name] ?? api.Window[name];

/** Each member's entry, for the names that the oldest browsers have on no class at all. */
const NEW_MEMBERS = new Map();
const members = Object.entries(CLASSES).flatMap(([owner, features]) =>
  Object.entries(features).map(([name, feature]) => ({ name, feature, owner })),
);
const oldNames = new Set(members.filter((m) => !lacking(m.feature).length).map((m) => m.name));
for (const { name, feature, owner } of members) {
  // A missing class is refused by its own name, except for an element's, which code never names.
  const isReached = owner.startsWith("HTML") || !lacking(CLASSES[owner]).length;
  if (isReached && !oldNames.has(name)) NEW_MEMBERS.set(name, feature);
}

function memberNamed(name, object) {
  if (["window", "globalThis"].includes(object)) return globalNamed(name);
  const owner = CLASS_OF[object] ?? CLASSES[object];
  return owner?.[`${name}_static`] ?? owner?.[name] ?? NEW_MEMBERS.get(name);
}

const js = rule((check, source) => ({
  "MemberExpression[computed=false]"({ object, property }) {
    check(property, property.name, memberNamed(property.name, object.name));
  },
  "Literal[regex.pattern=/\\(\\?<[=!]/]"(node) {
    check(node, "lookbehind", javascript.regular_expressions.lookbehind_assertion);
  },
  StaticBlock(node) {
    check(node, "a static block", javascript.classes.static.initialization_blocks);
  },
  "CallExpression[callee.name='el'] > Literal:first-child"(node) {
    const [tag] = node.value.split(".");
    check(node, `<${tag}>`, html.elements[tag]);
  },
  "Program:exit"() {
    const { variables, through } = source.scopeManager.globalScope;
    const builtIn = variables.filter(({ defs }) => !defs.length);
    for (const { identifier } of [...builtIn.flatMap(({ references }) => references), ...through])
      check(identifier, identifier.name, globalNamed(identifier.name));
  },
}));

// CSS

const { color, gradient, length } = css.types;
const FUNCTIONS = { ...css.types["basic-shape"], ...gradient, ...color, ...css.types };

function unitNamed(unit) {
  if (unit.startsWith("cq")) return length.container_query_length_units;
  const size = { d: "dynamic", l: "large", s: "small" }[unit.match(/^([dls])v/)?.[1]];
  return length[size ? `viewport_percentage_units_${size}` : unit];
}

const styles = rule((check, source) => {
  const around = (node, test) => source.getAncestors(node).some(test);
  const isGuarded = (node) => around(node, (up) => up.type === "Atrule" && up.name === "supports");
  const unlessGuarded = (node, ...rest) => isGuarded(node) || check(node, ...rest);
  const pseudo = (node) => unlessGuarded(node, `:${node.name}`, css.selectors[node.name]);
  return {
    Atrule: (node) => unlessGuarded(node, `@${node.name}`, css["at-rules"][node.name]),
    Feature: (node) => unlessGuarded(node, node.name, css["at-rules"].media[node.name]),
    FeatureRange: (node) => unlessGuarded(node, "a range", css["at-rules"].media.range_syntax),
    "Rule Rule, Rule Atrule, NestingSelector": (node) =>
      unlessGuarded(node, "nesting", css.selectors.nesting),
    PseudoClassSelector: pseudo,
    PseudoElementSelector: pseudo,
    Declaration(node) {
      const { property: name } = node;
      if (OPTIONAL.has(name)) return;
      const property = css.properties[name];
      const siblings = source.getParent(node).children ?? [];
      const hasPrefixedTwin = siblings.some((other) => other.property === `-webkit-${name}`);
      unlessGuarded(node, name, property, hasPrefixedTwin ? ["-webkit-"] : []);
      // The value is read as text, because the parser leaves a custom property's as it is.
      const value = source.getText(node.value).replace(/"[^"]*"|'[^']*'|#\w+|--[\w-]+/g, "");
      for (const [word, digits, letters, call] of value.matchAll(/([\d.]*)([a-z][\w-]*)(\(?)/g)) {
        if (digits) unlessGuarded(node, letters, unitNamed(letters));
        else if (call) unlessGuarded(node, `${word})`, FUNCTIONS[letters]);
        else if (!hasPrefixedTwin) unlessGuarded(node, `${name}: ${word}`, property?.[word]);
      }
      if (name === "text-decoration" && /\d/.test(value))
        unlessGuarded(node, "a thickness in text-decoration", property.includes_thickness);
    },
  };
});

// HTML

const markup = rule((check) => ({
  Tag(node) {
    const element = html.elements[node.name];
    check(node, `<${node.name}>`, element);
    for (const { key } of node.attributes.filter(({ key }) => !OPTIONAL.has(key.value)))
      check(key, key.value, element?.[key.value] ?? html.global_attributes[key.value]);
  },
}));

module.exports = { rules: { js, css: styles, html: markup } };
