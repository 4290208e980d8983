"""The web pages: their HTML templates, scripts and styles, and the Python that prepares them.

`templates.py` fills in the HTML for a language. `static.py` reads the files that the HTML links
to. The scripts and styles among those are in `bundle/`, which `npm run bundle` generates from the
sources in the other folders.
"""

from lcr.page.static import FOLDER, static_files, static_prefix
from lcr.page.templates import POLICY, Edition, fill, load_templates, render, render_problem

__all__ = [
    "FOLDER",
    "POLICY",
    "Edition",
    "fill",
    "load_templates",
    "render",
    "render_problem",
    "static_files",
    "static_prefix",
]
