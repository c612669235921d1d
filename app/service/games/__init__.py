"""Games: setting one up, moving in it, following it, and its log."""
