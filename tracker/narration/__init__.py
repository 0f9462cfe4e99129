"""Words made from facts: the GM's log, and the account for any audience."""
