// Each component owns its markup, style and script, and touches only its own elements.
//
// The component in components/NAME has a root element with the id or class NAME. It owns the ids
// and classes that its HTML declares or its script creates. Each page in pages/ is an owner too.
// An owner's selectors may name only:
//
// - its own ids and classes;
// - the shared classes in styles/, and the page modes in state/modes.js;
// - the root of a component that it includes or imports, but nothing inside that root.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { parse as parseScript } from "acorn";
import { full } from "acorn-walk";
import { generate, parse as parseStyles, walk } from "css-tree";
import { pageModes } from "../../src/lcr/page/state/modes.js";

const PAGE = new URL("../../src/lcr/page/", import.meta.url);
const SOURCES = Object.fromEntries(
	readdirSync(PAGE, { recursive: true })
		.map((file) => file.replaceAll("\\", "/"))
		.filter((file) => /^(components|pages|styles|lib)\/.*\.(html|css|js)$/.test(file))
		.map((file) => [file, readFileSync(new URL(file, PAGE), "utf8")]),
);
const MODES = ["tv", ...Object.keys(pageModes({}))].map((mode) => `.${mode}`);
const LOOKUPS = ["$", "$$", "querySelector", "querySelectorAll", "closest", "matches"];
/** The properties by which a script could leave its root, or look things up without `$`. */
const WAYS_OUT =
	/^(closest|parent(Element|Node)|(next|previous)(Element)?Sibling|ownerDocument|getRootNode|querySelector(All)?|getElements?By\w+|before|after|replaceWith|insertAdjacent\w+)$/;
/** The only uses of `document` in a component. None of them finds an element by a selector. */
const HARMLESS = ["activeElement", "hidden", "execCommand", "createElementNS"];

const ownerOf = (file) => /^(components\/[\w-]+|pages\/\w+|styles|lib)/.exec(file)[0];
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const classes = (text) => text.match(/[\w-]+/g)?.map((name) => `.${name}`) ?? [];
const calleeOf = (node) => node.callee?.name ?? node.callee?.property?.name;

function nodesOf(script) {
	const nodes = [];
	full(parseScript(script, { ecmaVersion: 2021, sourceType: "module" }), (n) => nodes.push(n));
	return nodes;
}

/** The ids and classes that a file puts on elements. */
function declaredIn(file, text) {
	if (file.endsWith(".html")) {
		const ids = matches(text, / id="([^"]+)"/g).map((id) => `#${id}`);
		return [...ids, ...matches(text, / class="([^"]+)"/g).flatMap(classes)];
	}
	return (file.endsWith(".js") ? nodesOf(text) : []).flatMap((node) => {
		const [first, second] = node.arguments ?? [];
		if (calleeOf(node) === "make") return classes(second?.value ?? "");
		if (node.callee?.object?.property?.name === "classList") return classes(first.value ?? "");
		if (calleeOf(node) !== "toggleClasses") return [];
		return (second.properties ?? []).map(({ key }) => `.${key.name ?? key.value}`);
	});
}

/** Each selector in a file, as its text and as a list of its ids, classes and combinators. */
function selectorsIn(file, text) {
	if (file.endsWith(".html")) return [];
	const lookups = (file.endsWith(".js") ? nodesOf(text) : [])
		.filter((node) => LOOKUPS.includes(calleeOf(node)) && node.arguments[0].type === "Literal")
		.map((node) => `${node.arguments[0].value} {}`);
	const found = [];
	walk(parseStyles(file.endsWith(".css") ? text : lookups.join("")), function (node) {
		if (node.type === "Atrule" && node.name === "keyframes") return this.skip;
		if (node.type !== "Selector") return;
		const parts = [];
		walk(node, ({ type, name }) => {
			if (type === "IdSelector") parts.push(`#${name}`);
			if (type === "ClassSelector") parts.push(`.${name}`);
			if (type === "Combinator") parts.push(name);
		});
		found.push({ text: generate(node), parts });
		return this.skip;
	});
	return found;
}

const isName = (part) => /^[#.]/.test(part);

/** Every break of the rules, as a line that names the file and what it did. */
function violations(sources) {
	const files = Object.entries(sources);
	const of = (owner) => files.filter(([file]) => ownerOf(file) === owner);
	const owners = [...new Set(files.map(([file]) => ownerOf(file)))];
	const components = owners.filter((owner) => owner.startsWith("components/"));
	const rootsOf = (component) => ["#", "."].map((sign) => sign + component.split("/")[1]);
	const roots = components.flatMap(rootsOf);
	const declared = new Map(
		owners.map((owner) => [owner, new Set(of(owner).flatMap((each) => declaredIn(...each)))]),
	);
	const shared = of("styles")
		.flatMap((each) => selectorsIn(...each).flatMap(({ parts }) => parts))
		.filter((name) => name.startsWith(".") && !roots.includes(name));
	const common = [...shared, ...MODES];
	const found = [];

	for (const owner of owners) {
		const isComponent = components.includes(owner);
		const uses = of(owner).flatMap(([file, text]) =>
			file.endsWith(".css")
				? []
				: matches(text, /(?:\{\{components|from "\.\.(?:\/components)?)\/([\w-]+)\//g),
		);
		const children = components.filter((each) => uses.includes(each.split("/")[1]));
		const childRoots = children.flatMap(rootsOf);
		const own = [...declared.get(owner)].filter(
			(name) => !common.includes(name) && !roots.includes(name),
		);
		if (isComponent) own.push(...rootsOf(owner));
		// lib/words.js reads this element, which pages/head.html puts into every page.
		if (owner === "lib") own.push("#words");
		const isOnlyMine = (name) =>
			own.includes(name) &&
			(roots.includes(name) ||
				components.every((each) => each === owner || !declared.get(each).has(name)));

		for (const [file, text] of of(owner)) {
			for (const { text: selector, parts } of selectorsIn(file, text)) {
				const report = (what) => found.push(`${file}: "${selector}" ${what}`);
				for (const name of parts.filter(isName)) {
					if (![...own, ...common, ...childRoots].includes(name)) report(`names another's ${name}`);
				}
				const child = parts.findIndex((name) => childRoots.includes(name));
				if (child >= 0 && !parts.slice(child).every(isName)) report("reaches inside a child");
				if (!isComponent || !file.endsWith(".css")) continue;
				// A stylesheet applies to the whole page, so each of its selectors needs a name that
				// confines it to this component.
				if (!parts.some(isOnlyMine)) report("could match outside the component");
				if (parts.some((name, n) => rootsOf(owner).includes(name) && /[+~]/.test(parts[n + 1]))) {
					report("reaches a sibling of the root");
				}
			}
			if (isComponent && file.endsWith(".js")) {
				found.push(...waysOut(text).map((what) => `${file}: ${what}`));
			}
		}
	}
	return found;
}

/** How a component's script could reach an element outside its root. */
function waysOut(script) {
	const nodes = nodesOf(script);
	const members = nodes.filter((node) => node.type === "MemberExpression");
	const harmless = members.filter(({ property }) => HARMLESS.includes(property.name));
	return nodes.flatMap((node) => {
		const name = node.type === "Identifier" ? node.name : node.property?.name;
		if (name === "document" && !harmless.some(({ object }) => object === node)) {
			return ["uses document"];
		}
		if (members.includes(node) && WAYS_OUT.test(name)) return [`uses ${name}`];
		if (!["$", "$$"].includes(calleeOf(node))) return [];
		if (node.arguments.length < 2) return ["looks something up without a root"];
		return node.arguments[0].type === "Literal" ? [] : ["computes a selector"];
	});
}

/** A page's HTML, with the HTML of its components filled in. */
const expand = (file) =>
	SOURCES[file].replace(/\{\{(components\/[^}]+)\}\}/g, (_, included) => expand(included));

test("every component and page keeps to its own elements", () => {
	assert.deepEqual(violations(SOURCES), []);
});

const LOBBY = "components/lobby/lobby";
for (const [file, addition, complaint] of [
	[`${LOBBY}.js`, '$("#roll", root);', "names another's #roll"],
	[`${LOBBY}.js`, '$$(".keys button", root);', "names another's .keys"],
	[`${LOBBY}.js`, '$("#deal");', "without a root"],
	[`${LOBBY}.js`, '$("button", document.body);', "uses document"],
	[`${LOBBY}.js`, '$("button", window.document);', "uses document"],
	[`${LOBBY}.js`, "root.parentElement.append(deal);", "uses parentElement"],
	[`${LOBBY}.js`, 'root.closest("main");', "uses closest"],
	[`${LOBBY}.js`, '$("#" + name, root);', "computes a selector"],
	[`${LOBBY}.css`, "#roll {}", "names another's #roll"],
	[`${LOBBY}.css`, "#lobby:not(.hopeful) {}", "names another's .hopeful"],
	[`${LOBBY}.css`, "@media print { .tv .card h2 {} }", "could match outside"],
	[`${LOBBY}.css`, "#lobby + .card {}", "reaches a sibling"],
	["components/payments/payments.css", ".mine {}", "could match outside"],
	["components/controls/controls.js", '$("#wild button", root);', "reaches inside a child"],
	["components/board/board.css", "#board .story svg {}", "reaches inside a child"],
	["pages/table.js", '$("#deal", page);', "names another's #deal"],
	["styles/base.css", "#deal {}", "names another's #deal"],
	["lib/taps.js", 'control.closest("#show");', "names another's #show"],
]) {
	test(`the check catches ${addition} in ${file}`, () => {
		const found = violations({ ...SOURCES, [file]: SOURCES[file] + addition });
		assert.ok(
			found.some((line) => line.startsWith(file) && line.includes(complaint)),
			found.join("\n"),
		);
	});
}

test("a component's files and its root element have the name of its folder", () => {
	for (const file of Object.keys(SOURCES).filter((each) => each.startsWith("components/"))) {
		const [, name, kind] = /^components\/([\w-]+)\/\1\.(\w+)$/.exec(file) ?? assert.fail(file);
		if (kind !== "html") continue;
		const root = declaredIn(file, /<\w[^>]*>/.exec(SOURCES[file])[0]);
		assert.ok(root.includes(`#${name}`) || root.includes(`.${name}`), file);
	}
});

test("no page has an id twice", () => {
	for (const page of ["front", "odds", "problem", "table"]) {
		const ids = matches(expand(`pages/${page}.html`), / id="([^"]+)"/g);
		assert.deepEqual(ids, [...new Set(ids)]);
	}
});

test("every dialog has a toast, since it hides the page's own", () => {
	const dialogs = matches(expand("pages/table.html"), /(<dialog.*?<\/dialog>)/gs);
	assert.ok(dialogs.length);
	for (const dialog of dialogs) assert.match(dialog, /class="toast/);
});

test("every component's stylesheet is imported by a page", () => {
	const imported = Object.values(SOURCES).flatMap((text) => matches(text, /@import "\.\.\/(.*)"/g));
	const sheets = Object.keys(SOURCES).filter((file) => /^components.*css$/.test(file));
	assert.deepEqual(
		sheets.filter((file) => !imported.includes(file)),
		[],
	);
});
