"""The dice port: dice readers and the dice pad."""
