"""Drawing on the panel: text, dice, gauges and times."""
