"""How an action is declared: its cost, parameters, needs, check and effects."""
