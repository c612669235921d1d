"""Goofspiel's catalogues, which `turnbook words` keeps up to date."""
