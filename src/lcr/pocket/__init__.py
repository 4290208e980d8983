"""The pocket edition: the whole game as static files, which run in one browser with no server.

`build.py` runs on a computer and writes those files. In the browser, the scripts in `browser/`
start a web worker, where `table.py` and `storage.py` run on Pyodide (Python compiled to
WebAssembly). `browser/extra/` has the pieces that this edition adds to the shared pages, each with
its markup, style and script.
"""
