"""One judge for each kind of record. Each gathers the facts that its record has, and puts them to the rules."""
