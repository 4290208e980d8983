// A step of the build that runs precompile.py on Pyodide, under Node. build.py starts it in a
// temporary folder that has Pyodide's files and the game's sources.zip. It writes stdlib.zip and
// game.zip there.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
// A fixed hash seed makes the bytecode reproducible, so unchanged sources give the same version.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
const [stdlib, packages] = python.runPython("import sys; sys.path[1], sys.path[-1]");
const sources = new Uint8Array(readFileSync("sources.zip"));
python.unpackArchive(sources, "zip", { extractDir: packages });
python.FS.writeFile("sources.zip", sources);
// Importing the game shows precompile.py which modules are needed at startup.
python.pyimport("lcr.pocket.table");

const { precompile } = python.pyimport("lcr.pocket.precompile");
precompile(stdlib, stdlib, "stdlib.zip");
precompile("sources.zip", packages, "game.zip");
for (const file of ["stdlib.zip", "game.zip"]) writeFileSync(file, python.FS.readFile(file));
