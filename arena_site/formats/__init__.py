"""How dates are written in each language, where the game differs from Django's defaults."""
