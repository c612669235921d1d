"""The page, the board pictures, the charts and the report."""
