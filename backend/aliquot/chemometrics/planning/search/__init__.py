"""What `auto` tries, and how much of it a table has time for."""
