"""跑得快 at the table: forced passes and the count of points, on top of `shedding`."""
