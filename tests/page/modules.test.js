// Only the scripts in pages/ may do anything when they are loaded. Node has no document, so any
// other module that touched the page on being imported would throw here.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

const PAGE = new URL("../../src/lcr/page/", import.meta.url);

for (const folder of ["lib", "state", "components"]) {
	const files = readdirSync(new URL(folder, PAGE), { recursive: true });
	for (const file of files.filter((name) => name.endsWith(".js"))) {
		test(`${folder}/${file} only defines things`, async () => {
			assert.notDeepEqual(Object.keys(await import(new URL(`${folder}/${file}`, PAGE))), []);
		});
	}
}
