"""The scripted auditors as one file, to be sent into a sandbox."""

import io
import zipfile
from functools import cache
from pathlib import Path


@cache
def program() -> bytes:
    """A zipapp of this package. Run it as `python auditor.pyz NAME [SEED]`."""
    here, output = Path(__file__).parent, io.BytesIO()
    sources = {
        f"auditors/{file.relative_to(here).as_posix()}": file.read_bytes() for file in here.rglob("*.py")
    }
    sources["__main__.py"] = b"import auditors.__main__\n"
    with zipfile.ZipFile(output, "w") as archive:
        for name, source in sorted(sources.items()):
            archive.writestr(zipfile.ZipInfo(name), source, zipfile.ZIP_DEFLATED)
    return output.getvalue()
