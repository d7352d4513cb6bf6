"""Every table of a result, defined once for CSV, the workbook and the report."""
