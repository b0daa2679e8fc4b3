"""Some files of a git repository, at a pinned commit."""

import os
import shutil
import subprocess
from functools import partial
from pathlib import Path
from typing import NamedTuple

GITHUB = "https://github.com"
# A transfer that stalls for a minute fails, and no setting of the user's rewrites the ends of lines.
SETTINGS = ("http.lowSpeedLimit=1", "http.lowSpeedTime=60", "core.autocrlf=false", "core.eol=lf")
# A plain repository in a folder would otherwise send every file, and fail if it lacks one that is not wanted.
FROM_FOLDER = "remote.origin.uploadpack=git -c uploadpack.allowFilter=true upload-pack"


class Source(NamedTuple):
    repository: str
    commit: str
    patterns: tuple[str, ...]
    """The files to take, written as in .gitignore, from the repository's root."""
    licence: str


class DownloadError(Exception):
    pass


def download(source: Source, cache: Path, host: str = GITHUB) -> Path:
    """The folder with the source's files. Git fetches only those that it does not hold yet."""
    folder, url = cache / source.repository, f"{host.rstrip('/')}/{source.repository}"
    if not shutil.which("git"):
        raise DownloadError("git is not installed.")
    folder.mkdir(parents=True, exist_ok=True)
    # Git leaves its locks behind when it is killed, and then refuses to go on.
    for lock in folder.glob(".git/**/*.lock"):
        lock.unlink()
    git = partial(_git, folder, (*SETTINGS, FROM_FOLDER) if Path(host).is_dir() else SETTINGS)
    # Made by the fetch of a commit as its last step, so it marks one that is whole.
    tag = f"refs/tags/pinned-{source.commit}"
    try:
        git("init")
        git("config", "remote.origin.url", url)
        if not git("for-each-ref", tag):
            git("fetch", "--depth=1", "--filter=blob:none", "origin", f"{source.commit}:{tag}")
        git("sparse-checkout", "set", "--no-cone", *(f"/{one}" for one in source.patterns))
        git("checkout", "--force", source.commit)
    except subprocess.CalledProcessError as error:
        raise DownloadError(
            f"cannot download {url} at {source.commit[:7]}:\n{error.stderr.strip()}"
        ) from error
    if missing := [pattern for pattern in source.patterns if not any(folder.glob(pattern))]:
        raise DownloadError(f"{url} at {source.commit[:7]} has no {', '.join(missing)}.")
    return folder


def _git(folder: Path, settings: tuple[str, ...], *arguments: str) -> str:
    flags = [part for setting in settings for part in ("-c", setting)]
    return subprocess.run(
        # The paths are named so that git can never fall back on the repository around the cache.
        ["git", "--git-dir=.git", "--work-tree=.", *flags, *arguments],
        cwd=folder,
        env=os.environ | {"GIT_TERMINAL_PROMPT": "0"},  # GitHub asks for a password if a repository is gone
        capture_output=True,
        text=True,
        check=True,
    ).stdout
