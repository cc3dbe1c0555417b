"""What the bots of the shedding games share. Cards are tallies, and nothing here needs numpy."""
