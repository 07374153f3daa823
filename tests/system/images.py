"""The guest's system and the wheels, which are slow to make and so are kept between runs."""

import fcntl
import hashlib
import subprocess
import sys
import tarfile
from pathlib import Path

PROJECT = Path(__file__).parents[2]
KEPT = PROJECT / ".tools" / "system"
RECIPE = Path(__file__).with_name("guest")
PLATFORMS = ("manylinux2014_x86_64", "manylinux_2_28_x86_64", "manylinux_2_34_x86_64")


def files_in(*paths):
    found = (file for path in paths for file in (path, *path.rglob("*")) if file.is_file())
    return sorted(file for file in found if "__pycache__" not in file.parts)


def kept(name, sources, make):
    """Give a folder that `make` has filled. It is made again when one of its sources changes."""
    digest = hashlib.sha256()
    for source in sources:
        for file in files_in(source):
            digest.update(bytes(file.relative_to(source)) + file.read_bytes())
    folder = KEPT / name
    stamp = folder / "stamp"
    KEPT.mkdir(parents=True, exist_ok=True)
    with (KEPT / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            print(f"Making {folder}", flush=True)
            subprocess.run(["rm", "-rf", "--one-file-system", folder], check=True)
            folder.mkdir()
            make(folder)
            stamp.write_text(digest.hexdigest())
    return folder


def debian():
    """Give the folder of the kernel, the initrd and a disk that has never held hackdeck."""

    def build(folder):
        subprocess.run([RECIPE / "build.sh", folder, sys.executable], check=True)

    return kept("debian", [RECIPE], build)


def wheels(name, release):
    """Give the folder of the wheels that pip would fetch for a release if it had a network."""

    def download(folder):
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder]
        fitting = ["--only-binary=:all:", "--python-version=3.11"]
        fitting += [f"--platform={platform}" for platform in PLATFORMS]
        subprocess.run([*pip, *fitting, "hatchling", f"{release}[mqtt,pixels]"], check=True)

    return kept(f"wheels-{name}", [release / "pyproject.toml"], download)


def checkout(commit):
    """Give a folder with the files of one of the project's commits."""

    def export(folder):
        archive = subprocess.run(["git", "archive", commit], cwd=PROJECT, stdout=subprocess.PIPE)
        assert archive.stdout, f"this clone lacks commit {commit}: run `git fetch --unshallow`"
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)

    return kept(f"source-{commit}", [], export)


def pack(path, contents):
    """Write a tar file of these files and folders, each under the name that it is given."""
    with tarfile.open(path, "w") as tar:
        for name, source in contents.items():
            for file in files_in(source):
                tar.add(file, Path(name, file.relative_to(source)))


def copy_disk(source, target):
    subprocess.run(["cp", "--sparse=always", source, target], check=True)
