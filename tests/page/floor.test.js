// The page uses nothing that the oldest browsers it promises lack, by MDN's compatibility data.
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

// What a file uses only where it exists, or gives with a prefix too.
const OPTIONAL = {
	"lib/dialogs.js": ["showModal"],
	"lib/awake.js": ["wakeLock", "released"],
	"components/playback.js": ["vibrate"],
	"styles/base.css": ["user-select"],
	"styles/ring.css": ["user-select", "backface-visibility"],
};

/** A prefix, a flag or another name is no support. A partial one is. */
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

/** Without types, a member counts as missing only if it is missing on everything that has one. */
const members = new Map();
for (const owner of [...Object.values(data.api), ...Object.values(data.javascript.builtins)]) {
	for (const [name, feature] of Object.entries(owner)) {
		members.set(name, (members.get(name) ?? true) && isMissing(feature));
	}
}

/** Names that the page and its messages give to things of their own. For a built-in of such a
 * name, as with `at`, tsc has only the library of 2021. */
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
	// Both have all the syntax of 2021, but for looking behind in a pattern.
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
		if (node.property === "cursor") return this.skip; // a phone has none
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

const files = readdirSync(PAGE, { recursive: true }).filter((file) => /\.(js|css)$/.test(file));
for (const file of files) {
	test(`${file} runs on Chromium 85 and Safari 15`, () => {
		const missing = (file.endsWith(".js") ? missingInScript : missingInStyles)(read(file));
		assert.deepEqual([...new Set(missing)].sort(), [...(OPTIONAL[file] ?? [])].sort());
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
