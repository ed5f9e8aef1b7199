"""How jupyter_client starts our kernels: forked on Linux, and in its usual way elsewhere."""

import asyncio
import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from typing import Any

from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_client.provisioning.provisioner_base import KernelProvisionerBase

from . import serve

CAN_FORK = sys.platform == "linux"
_starting = threading.Lock()


def kernel_manager(**settings: Any) -> AsyncKernelManager:
    manager = AsyncKernelManager(kernel_spec_manager=_OurKernel(), **settings)
    kind = ForkProvisioner if CAN_FORK else LocalProvisioner
    manager.provisioner = kind(kernel_spec=manager.kernel_spec, parent=manager)
    return manager


class _OurKernel(KernelSpecManager):
    """This Python, whatever kernels the instructor has installed."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        command = [sys.executable, "-m", serve.__name__, "{connection_file}"]
        return KernelSpec(argv=command, language="python")


class ForkProvisioner(KernelProvisionerBase):
    """Most of a short notebook's time goes on imports, which a fork server does only once."""

    _process: Any = None
    pid: int | None = None

    @property
    def has_process(self) -> bool:
        return self._process is not None

    async def pre_launch(self, **kwargs: Any) -> dict[str, Any]:
        manager: Any = self.parent
        manager.write_connection_file()
        self.connection_info = manager.get_connection_info()
        return await super().pre_launch(cmd=manager.format_kernel_cmd(), **kwargs)

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        server = multiprocessing.get_context("forkserver")
        arguments = cmd[-1], kwargs["cwd"], kwargs["env"]
        with _starting:
            server.set_forkserver_preload([serve.PRELOAD])
            self._process = server.Process(target=serve.serve_forked, args=arguments)
            self._process.start()
        self.pid = self._process.pid
        return self.connection_info

    async def poll(self) -> int | None:
        code: int | None = self._process.exitcode
        return code

    async def wait(self) -> int | None:
        while (code := await self.poll()) is None:
            await asyncio.sleep(0.002)
        return code

    async def send_signal(self, signum: int) -> None:
        try:
            os.killpg(self._process.pid, signum)
        except OSError:  # it has no group of its own yet, or has ended
            with contextlib.suppress(OSError):
                if await self.poll() is None:
                    os.kill(self._process.pid, signum)

    async def kill(self, restart: bool = False) -> None:
        await self.send_signal(signal.SIGKILL)

    async def terminate(self, restart: bool = False) -> None:
        await self.send_signal(signal.SIGTERM)

    async def cleanup(self, restart: bool = False) -> None:
        """It holds nothing but the process."""
