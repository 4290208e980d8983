"""Tables on disk: the stored records, their migrations, and the only SQL. All of it synchronous."""
