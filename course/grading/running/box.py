"""What a kernel may reach, and how it shuts itself in. `probe` proves that this works."""

import ctypes
import json
import mimetypes
import os
import site
import sys
import sysconfig
from importlib import import_module
from pathlib import Path

import matplotlib

import prfkit

LINUX = f"{__package__}.linux"  # which can be imported only where its libraries work
VARIABLE = "PRFKIT_BOX"
CHECKOUT = Path(__file__).parents[3]
KEPT_VARIABLES = ("LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH", "PYTHONHOME", "TZ")
# Never the whole of /usr or of a prefix, as a checkout and its keys may lie there.
SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache /etc/localtime /dev/urandom
    /usr/share/fonts /usr/local/share/fonts /usr/share/zoneinfo
    /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu /sys/fs/cgroup
    /System/Library /Library/Fonts /opt/homebrew/Cellar /usr/local/Cellar
""".split()  # noqa: SIM905
MACOS_PROFILE = """
    (version 1)
    (deny default)
    (allow file-read-metadata file-ioctl)
    (allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "kern.os")
        (sysctl-name-prefix "net.routetable") (sysctl-name "kern.hostname" "kern.version"))
    (allow signal process-info* (target self))
    (allow file-read* file-map-executable {readable})
    (allow file-read* file-write* (subpath {work}) (literal "/dev/null"))
    (allow file-write-create (require-all (subpath {sockets}) (vnode-type SOCKET)))
    (allow system-socket (socket-domain AF_UNIX))
    (allow network-bind network-inbound (local unix-socket (subpath {sockets})))
"""


def readable() -> list[Path]:
    """Python, its libraries and prfkit."""
    paths = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    paths += [f"{sys.base_prefix}/{name}" for name in ("lib", sys.platlibdir, "share/zoneinfo")]
    paths += [*prfkit.__path__, *SYSTEM, *map(str, mimetypes.knownfiles)]
    return sorted({Path(path).resolve() for path in paths if os.access(path, os.R_OK)})


def bare_environment() -> dict[str, str]:
    """What Python needs to start, and nothing that could be a secret of the marker's."""
    paths = filter(None, [str(CHECKOUT), os.environ.get("PYTHONPATH")])
    return {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ} | {
        "PYTHONPATH": os.pathsep.join(paths),
        "PYTHONUSERBASE": site.getuserbase(),
        "MPLCONFIGDIR": matplotlib.get_cachedir(),  # or the list of fonts is made anew
    }


def plan(work: Path) -> dict[str, str]:
    """The variables that tell a kernel to `enter`. Its sockets are in the folder above `work`."""
    rights = import_module(LINUX).known_rights() if sys.platform == "linux" else 0
    box = {"readable": list(map(str, readable())), "work": str(work), "rights": rights}
    return {VARIABLE: json.dumps(box), "HOME": str(work), "JOBLIB_MULTIPROCESSING": "0"}


def enter(planned: str) -> None:
    """Shut this process in for good. It must not have started a thread yet."""
    box = json.loads(planned)
    if sys.platform == "linux":
        import_module(LINUX).enter(box["readable"], Path(box["work"]), box["rights"])
    else:
        _enter_on_macos(box["readable"], Path(box["work"]))


def _enter_on_macos(paths: list[str], work: Path) -> None:
    def quoted(path: str | Path) -> str:
        return json.dumps(str(path), ensure_ascii=False)

    subpaths = " ".join(f"(subpath {quoted(path)})" for path in paths)
    profile = MACOS_PROFILE.format(
        readable=subpaths, work=quoted(work), sockets=quoted(work.parent)
    )
    error = ctypes.c_char_p()
    if ctypes.CDLL(None).sandbox_init(profile.encode(), ctypes.c_uint64(0), ctypes.byref(error)):
        raise OSError(error.value)
