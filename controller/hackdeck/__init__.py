"""A prop that runs the hacking scenes of tabletop role-playing games."""
