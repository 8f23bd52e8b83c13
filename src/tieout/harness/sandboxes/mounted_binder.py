"""The folder that a bubblewrap sandbox sees as its binder: links to the documents that are on file."""

import shutil
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from weakref import WeakValueDictionary, finalize

from tieout.harness.sandboxes import tools

_whole: WeakValueDictionary[tuple[Path, tuple[str, ...]], "MountedBinder"] = WeakValueDictionary()
_filling = threading.Lock()


class MountedBinder:
    """It is deleted when the last sandbox lets go of it."""

    def __init__(self) -> None:
        private = tempfile.mkdtemp(prefix="tieout-sandbox-")
        finalize(self, shutil.rmtree, private)
        self.folder = Path(private) / "binder"
        self.folder.mkdir()
        self.folder.chmod(0o755)

    @classmethod
    def shared(cls, binder: Path, documents: Sequence[str]) -> "MountedBinder":
        """For sandboxes that get the same documents and never another."""
        with _filling:
            mounted = _whole.get((binder, tuple(documents)))
            if mounted is None:
                mounted = cls()
                mounted.add(binder, documents)
                _whole[binder, tuple(documents)] = mounted
            return mounted

    def add(self, binder: Path, documents: Sequence[str]) -> None:
        for folder in sorted({parent for document in documents for parent in Path(document).parents}):
            (self.folder / folder).mkdir(exist_ok=True)
            (self.folder / folder).chmod(0o755)
        for document in documents:
            tools.share(binder / document, self.folder / document)
