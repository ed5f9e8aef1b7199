"""The box on Linux. Landlock guards the files' contents, and seccomp everything else.

Only the first Landlock, of Linux 5.13, is relied on, so every machine has the same walls.
"""

import ctypes
import errno
import os
import socket
import termios
from fcntl import F_DUPFD_CLOEXEC, F_SETLKW
from pathlib import Path

import pyseccomp
from landlock import FSAccess, Ruleset
from pyseccomp import ALLOW, EQ, ERRNO, LE, MASKED_EQ, Arg

# None of these reaches another process, or a file that Landlock does not guard. So there is no
# connect, fork or exec, and no chmod, utime or truncate.
HARMLESS_CALLS = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile close
    dup dup2 dup3 pipe pipe2 flock fsync fdatasync ftruncate fadvise64 getdents getdents64
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat readlink readlinkat
    getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap mremap munmap mprotect madvise msync mbind get_mempolicy membarrier
    futex set_robust_list set_tid_address rseq arch_prctl exit exit_group restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack pause alarm getitimer setitimer nanosleep clock_nanosleep sched_yield
    time times gettimeofday clock_gettime clock_getres getrandom uname sysinfo getcpu getrusage
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getgroups getrlimit
    sched_getaffinity sched_getparam sched_getscheduler
    sched_get_priority_min sched_get_priority_max
    poll ppoll select pselect6 eventfd eventfd2
    epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    bind listen accept accept4 shutdown getsockname getpeername getsockopt setsockopt
    sendto recvfrom sendmsg recvmsg
""".split()  # noqa: SIM905
# Those since Linux 5.1. Told that they do not exist, a library uses the older ones.
NEWER_CALLS = range(424, 512)
CLONE_THREAD, SOCKET_TYPE_BITS = 0x10000, 0xF


def known_rights() -> int:
    """Those of this machine's Landlock. Without one, it raises OSError."""
    ctypes.set_errno(0)  # the library takes any earlier error for its own
    return int(FSAccess.all())


def enter(readable: list[str], work: Path, rights: int) -> None:
    ctypes.set_errno(0)
    files = Ruleset(FSAccess(rights))
    for path in map(Path, [*readable, "/proc/self"]):
        files.allow(path, rules=FSAccess.READ_FILE | (FSAccess.READ_DIR if path.is_dir() else 0))
    files.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    files.allow(work.parent, rules=FSAccess.MAKE_SOCK)
    files.allow(work)
    files.apply()
    _filter().load()


def _filter() -> pyseccomp.SyscallFilter:
    calls = pyseccomp.SyscallFilter(ERRNO(errno.EACCES))
    for number in NEWER_CALLS:
        calls.add_rule(ERRNO(errno.ENOSYS), number)
    for name in HARMLESS_CALLS:
        calls.add_rule(ALLOW, name)
    # These two are not carried out either, but ZeroMQ ends the process at any other reply.
    calls.add_rule(ERRNO(0), "sched_setscheduler")
    calls.add_rule(ERRNO(errno.EOPNOTSUPP), "socket", Arg(0, EQ, socket.AF_NETLINK))
    # The first Landlock would let a file be emptied that is not opened for writing.
    for name, flags in ("open", 1), ("openat", 2):
        calls.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in os.O_WRONLY, os.O_RDWR:
            calls.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    for name in "socket", "socketpair":  # a datagram could be sent without a connect
        is_stream = Arg(1, MASKED_EQ, SOCKET_TYPE_BITS, socket.SOCK_STREAM)
        calls.add_rule(ALLOW, name, Arg(0, EQ, socket.AF_UNIX), is_stream)
    for name in "kill", "tgkill", "prlimit64":
        for itself in 0, os.getpid():
            calls.add_rule(ALLOW, name, Arg(0, EQ, itself))
    calls.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    # Other requests could have a file send signals, or change its attributes.
    calls.add_rule(ALLOW, "fcntl", Arg(1, LE, F_SETLKW))
    calls.add_rule(ALLOW, "fcntl", Arg(1, EQ, F_DUPFD_CLOEXEC))
    for request in termios.FIONBIO, termios.FIONREAD, termios.FIOCLEX, termios.FIONCLEX:
        calls.add_rule(ALLOW, "ioctl", Arg(1, EQ, request))
    return calls
