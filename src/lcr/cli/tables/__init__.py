"""`lcr tables`: look after a data folder, whether or not its server is running."""
