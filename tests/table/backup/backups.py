"""Making, changing and restoring backups with no web server."""

import io
import warnings
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile

from hackdeck.table.backup.back_up import Backup
from hackdeck.table.backup.restore import restore

HEIST = b'game = "free"\ntitle = "Heist"\n'


def play(session, *lines):
    for line in lines:
        reply = session.run(line)
        assert reply["ok"], reply
    return reply


def back_up(session):
    return b"".join(Backup(lambda work: work(session)).pieces())


def restored(session, content, most_scenarios=200):
    with TemporaryFile(buffering=0) as file:
        file.write(content)
        return restore(lambda work: work(session), file, most_scenarios)


def members(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, *more, method=ZIP_DEFLATED):
    """Each of `more` is a name or a ZipInfo, with its content."""
    with ZipFile(made := io.BytesIO(), "w", method) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about a name that is given twice
        for name, content in (*files.items(), *more):
            archive.writestr(name, content)
    return made.getvalue()


def add_scenario(session, name, content):
    (path := session.scenario_folder / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
