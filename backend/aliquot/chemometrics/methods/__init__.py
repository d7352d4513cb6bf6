"""A file per method or family. `registry` lists them."""
