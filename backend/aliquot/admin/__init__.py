"""Read-only views of the database at /admin. The gate lets only admins in."""
