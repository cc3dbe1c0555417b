"""What is kept between runs: the database, the settings file and exported records."""
