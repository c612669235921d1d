"""Goofspiel and Liar's Dice for Turnbook."""
