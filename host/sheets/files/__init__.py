"""The bytes of a CSV, TSV or xlsx file to rows."""
