"""The rows of the table: what is compared with what, at which size, and with which goal."""
