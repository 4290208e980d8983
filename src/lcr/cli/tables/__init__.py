"""`lcr tables`: manages the stored tables, whether or not their server is running."""
