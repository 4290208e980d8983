"""Tables on disk: the only SQL, the migrations, and the history and downloads that are read."""
