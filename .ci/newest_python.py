"""Installs the newest Python that conda-forge has, in the given folder."""

import asyncio
import sys
from pathlib import Path

import rattler


async def install_python(folder: Path) -> None:
    packages = await rattler.solve(["conda-forge"], ["python"], virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(packages, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install_python(Path(sys.argv[1])))
