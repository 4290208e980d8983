"""The code behind run.py. It runs before anything is installed, so it uses no packages."""
