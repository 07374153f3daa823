"""The game's fixed numbers and lists."""

BASE_DC = 10
BAD_MISS = 5  # a check must miss by more than this
MOST_EDGES = 3  # advantages or disadvantages; this many from access attempts bar the hacker
LEAST_DISRUPTION = 2
MOST_DAMAGE_A_ROUND = 5
MOST_BATTLE_DAMAGE = 30
REPAIR_BASE = 12
BLAST_DICE = 4

CORE = ("engines", "weapons", "structure", "shields", "electronics", "sensors")
LISTED_BY = {"hardpoint": "weapons", "bay": "structure"}
SYSTEMS = (*CORE, *LISTED_BY, "captain")
CONSOLES = ("captain", "science", "helm", "comms", "weapons", "engineer", "medical")  # d6 order
OPENS = {
    "engines": ("engineer", "helm"),
    "weapons": ("weapons",),
    "structure": ("engineer", "medical"),
    "shields": ("engineer", "science"),
    "electronics": ("comms", "science"),
    "sensors": ("comms",),
    "captain": ("captain",),
}
ADVANTAGE_DICE = {f"d{sides}": (sides,) for sides in (2, 4, 6, 8, 10, 12)} | {
    f"2d{sides}": (sides, sides) for sides in (8, 10, 12)
}

# Each total of 2d6 has a name and a repair DC.
BATTLE_DAMAGE = {
    4: ("Life support", 18),
    5: ("Rocked ship", 14),
    6: ("Punctured hull", 11),
    7: ("Ruptured valve", 7),
    8: ("Blown capacitor", 10),
    9: ("Misaligned actuator", 13),
}
CAPACITOR, CONSOLE_REPAIR_DC = BATTLE_DAMAGE[8]
