import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

const PAGE = new URL("../../src/lcr/page/", import.meta.url);

// There is no document here, so a module that touched one on being imported would throw.
for (const folder of ["lib", "state", "components"]) {
	for (const file of readdirSync(new URL(folder, PAGE)).filter((name) => name.endsWith(".js"))) {
		test(`${folder}/${file} only defines things`, async () => {
			assert.notDeepEqual(Object.keys(await import(new URL(`${folder}/${file}`, PAGE))), []);
		});
	}
}
