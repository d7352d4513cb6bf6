"""What leaves Aliquot for a paper: the report, the workbook, tables as CSV, and the script."""
