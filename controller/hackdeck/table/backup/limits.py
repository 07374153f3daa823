"""The limits on a backup. A deck never writes one that another would refuse."""

MIB = 1024 * 1024
LARGEST_BACKUP = 256 * MIB  # both the zip and its files together
LARGEST_GAME = 32 * MIB
LARGEST_NOTES = 1 * MIB
LARGEST_INDEX = 2 * MIB
MOST_GAMES = 2000
MOST_SCENARIOS = 1000
MOST_MEMBERS = 8000  # A Mac adds a second member for each file.
LARGEST_DIRECTORY = 2 * MIB  # the zip's own list of its members, which is read whole
MOST_COMPRESSION = 200  # times, for anything that unpacks to more than SMALL
SMALL = 1 * MIB


def size(count: int) -> str:
    return f"{count // MIB} MiB" if count >= MIB else f"{count // 1024} KiB"
