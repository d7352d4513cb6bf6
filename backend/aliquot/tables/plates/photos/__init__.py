"""From a picture of a plate or a spot array to the colour of each well."""
