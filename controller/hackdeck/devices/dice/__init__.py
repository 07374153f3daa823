"""The dice port, which takes real dice from dice readers and the dice pad."""
