"""What the screens of all the games share: the live table, the replay viewer and their parts."""
