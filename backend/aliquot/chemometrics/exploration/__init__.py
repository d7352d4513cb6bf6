"""Looking at a table before modelling it. Nothing here is validated, so all rows are used."""
