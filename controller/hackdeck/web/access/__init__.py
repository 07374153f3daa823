"""Who may see and do what: pairing, credentials and the checks on every request."""
