// Checks, against MDN's compatibility data, that the page uses no feature which is missing from the
// oldest browsers that it supports.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { parse as parseScript } from "acorn";
import { full } from "acorn-walk";
import { parse as parseStyles, walk } from "css-tree";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const PAGE = new URL("../../src/lcr/page/", import.meta.url);
const FLOOR = { chrome: 85, safari: 15, safari_ios: 15 };

// Newer features that a file may use, because it tests for them first or also gives a prefixed form.
const OPTIONAL = {
	"lib/dialogs.js": ["showModal"],
	"lib/files.js": ["canShare"],
	"components/awake/awake.js": ["wakeLock", "released"],
	"components/playback/playback.js": ["vibrate"],
	"styles/base.css": ["user-select"],
	"styles/felt.css": ["user-select"],
	"components/dice/dice.css": ["backface-visibility"],
};

/**
 * Whether any of the oldest browsers lacks a feature. Support that needs a prefix, a flag or
 * another name counts as lacking. Partial support counts as support.
 */
const isMissing = (feature) =>
	Boolean(feature?.__compat) &&
	Object.entries(FLOOR).some(
		([browser, floor]) =>
			![feature.__compat.support[browser]].flat().some((each) => {
				if (each.prefix || each.flags || each.alternative_name) return false;
				const [added, removed] = [each.version_added, each.version_removed].map(version);
				return added <= floor && !(removed <= floor);
			}),
	);
const version = (text) => Number.parseFloat(String(text).replace("≤", ""));

/**
 * For each name of a property or method, whether it is too new. The check cannot tell an object's
 * type, so a name counts as too new only if it is too new on every built-in that has it.
 */
const members = new Map();
const { builtins } = data.javascript;
for (const owner of [data.api, builtins, builtins.Intl].flatMap(Object.values)) {
	for (const [name, feature] of Object.entries(owner)) {
		members.set(name, (members.get(name) ?? true) && isMissing(feature));
	}
}

/**
 * Property names that the page's own objects use, such as `at`. The check skips these. If a script
 * calls a newer built-in of the same name, tsc catches it, because it knows only ES2021.
 */
const own = new Set(
	["state/messages.d.ts", "state/state.d.ts", "lib/words.js"].flatMap((file) =>
		read(file).match(/\w+(?=\??[:(])/g),
	),
);

function read(file) {
	return readFileSync(new URL(file, PAGE), "utf8");
}

function missingInScript(text) {
	const found = [];
	const global = (name) => data.api[name] ?? data.javascript.builtins[name];
	// The oldest browsers have all of ES2021's syntax, except for lookbehind in regular expressions.
	full(parseScript(text, { ecmaVersion: 2021, sourceType: "module" }), (node) => {
		if (/\(\?<[=!]/.test(node.regex?.pattern)) found.push("lookbehind");
		if (node.type === "Identifier" && isMissing(global(node.name))) found.push(node.name);
		if (node.type !== "MemberExpression" || node.computed) return;
		const [owner, { name }] = [global(node.object.name), node.property];
		const member = owner?.[`${name}_static`] ?? owner?.[name];
		if (member ? isMissing(member) : members.get(name) && !own.has(name)) found.push(name);
	});
	return found;
}

function missingInStyles(text) {
	const { properties, selectors, types, "at-rules": rules } = data.css;
	const found = [];
	walk(parseStyles(text, { parseCustomProperty: true }), function (node) {
		if (node.type === "Atrule" && node.name === "supports") return this.skip;
		if (node.property === "cursor") return this.skip; // Phones lack it, but they have no cursor.
		const feature = {
			Atrule: rules[node.name],
			Declaration: properties[node.property],
			Identifier: properties[this.declaration?.property]?.[node.name],
			PseudoClassSelector: selectors[node.name],
			PseudoElementSelector: selectors[node.name],
			NestingSelector: selectors.nesting,
			FeatureRange: rules.media.range_syntax,
			Feature: rules.media[node.name],
			Function: types[node.name] ?? types.color[node.name] ?? types.gradient[node.name],
			Dimension:
				types.length[node.unit] ??
				(/^[dsl]v/.test(node.unit) && types.length.viewport_percentage_units_dynamic),
		}[node.type];
		if (isMissing(feature)) found.push(node.property ?? node.unit ?? node.name ?? node.type);
		if (node.name === "not" && node.children?.first.children.size > 1) found.push(":not(a, b)");
	});
	return found;
}

const isSource = (file) => /^(pages|components|state|lib|styles)\b.*\.(js|css)$/.test(file);
const files = readdirSync(PAGE, { recursive: true }).filter(isSource);
for (const file of files) {
	test(`${file} runs on Chromium 85 and Safari 15`, () => {
		const missing = (file.endsWith(".js") ? missingInScript : missingInStyles)(read(file));
		assert.deepEqual([...new Set(missing)].sort(), [...(OPTIONAL[file] ?? [])].sort());
	});
}

const optional = Object.values(OPTIONAL).flat();
const bundled = readdirSync(new URL("bundle", PAGE)).filter((file) => /\.(js|css)$/.test(file));
for (const file of bundled) {
	test(`esbuild adds nothing too new to ${file}`, () => {
		const check = file.endsWith(".js") ? missingInScript : missingInStyles;
		const missing = check(read(`bundle/${file}`)).filter((name) => !optional.includes(name));
		assert.deepEqual(missing, []);
	});
}

test("any browser can read the script that tells it that it is too old for the pocket edition", () => {
	assert.ok(parseScript(read("../pocket/browser/check.js"), { ecmaVersion: 5 }).body.length);
});

test("the check knows what is too new", () => {
	const script =
		"list.replaceChildren(all.findLast(), structuredClone(AbortSignal.timeout(1)), /(?<=a)/)";
	assert.deepEqual(missingInScript(script).sort(), [
		"findLast",
		"lookbehind",
		"replaceChildren",
		"structuredClone",
		"timeout",
	]);
	assert.throws(() => missingInScript("await later()"));
	const styles =
		"a:has(b), :is(i) { inset: 0; rotate: 1deg; overflow: clip; top: 1dvh; color: color-mix(in srgb, red, blue) }";
	assert.deepEqual(missingInStyles(styles), [
		"has",
		"is",
		"inset",
		"rotate",
		"clip",
		"dvh",
		"color-mix",
	]);
});
