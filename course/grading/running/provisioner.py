"""How jupyter_client starts our kernels: forked on Linux, and in its usual way elsewhere."""

import asyncio
import contextlib
import multiprocessing
import os
import sys
import threading
import time
from functools import cache
from multiprocessing import forkserver
from queue import Empty
from typing import Any
from unittest.mock import patch

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

from . import box, serve

CAN_FORK = sys.platform == "linux"
_starting = threading.Lock()


def kernel_manager(**settings: Any) -> AsyncKernelManager:
    manager = AsyncKernelManager(
        kernel_spec_manager=_OurKernel(), client_factory=_PromptClient, **settings
    )
    kind = ForkProvisioner if CAN_FORK else LocalProvisioner
    manager.provisioner = kind(kernel_spec=manager.kernel_spec, parent=manager)
    return manager


class _OurKernel(KernelSpecManager):
    """This Python, whatever kernels the instructor has installed."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        command = [sys.executable, "-m", serve.__name__, "{connection_file}"]
        return KernelSpec(argv=command, language="python")


class _PromptClient(AsyncKernelClient):
    """Leaves out two pauses, which together are a third of a short notebook's time."""

    def start_channels(self, *args: Any, **kwargs: Any) -> None:
        self.context.reconnect_ivl = 10  # ms until it knocks again at a kernel that is starting
        super().start_channels(*args, **kwargs)

    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """The usual one goes on to empty the output channel, but nbclient skips old messages."""
        deadline = time.monotonic() + (timeout or float("inf"))
        while time.monotonic() < deadline and await self.is_alive():
            self.kernel_info()
            with contextlib.suppress(Empty):
                await self.get_shell_msg(timeout=1)
                await self.get_iopub_msg(timeout=0.2)
                return
        raise RuntimeError("The kernel did not answer.")


@cache
def _start_server() -> None:
    """With a bare environment, as every kernel gets a copy of its memory."""
    forkserver.set_forkserver_preload([serve.PRELOAD])
    with patch.dict(os.environ, box.bare_environment(), clear=True):
        forkserver.ensure_running()


class ForkProvisioner(LocalProvisioner):
    """Most of a short notebook's time goes on imports, which a fork server does only once."""

    process: Any = None

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        server = multiprocessing.get_context("forkserver")
        arguments = cmd[-1], kwargs["cwd"], kwargs["env"]
        with _starting:
            _start_server()
            self.process = server.Process(target=serve.serve_forked, args=arguments)
            self.process.start()
        self.pid = self.process.pid
        return self.connection_info

    async def poll(self) -> int | None:
        code: int | None = self.process.exitcode
        return code

    async def wait(self) -> int | None:
        while (code := await self.poll()) is None:
            await asyncio.sleep(0.002)
        return code

    async def send_signal(self, signum: int) -> None:
        try:
            os.killpg(self.process.pid, signum)
        except OSError:  # it has no group of its own yet, or has ended
            with contextlib.suppress(OSError):
                if await self.poll() is None:
                    os.kill(self.process.pid, signum)
