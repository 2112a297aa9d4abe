"""The child process that serves one GGUF model with llama.cpp."""

import os
import threading
from typing import Any

from agent.models.child import Parent
from agent.models.libraries import LibraryUnavailable, loading_libraries


def main() -> None:
    parent = Parent(niceness=5)
    # By default idle OpenMP threads spin, and a reply all but stops once hearing or speaking takes a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    try:
        with loading_libraries():
            import xllamacpp  # Only now: it reads that variable as it loads.
    except LibraryUnavailable as trouble:
        parent.send(error=str(trouble))
        return

    params: Any = xllamacpp.CommonParams()
    params.model.path = parent.request["model"]
    params.hostnames = ["127.0.0.1"]
    params.port = 0  # Any free one.
    params.api_keys = [parent.request["key"]]
    params.ui = params.endpoint_slots = False
    params.n_threads_http = 4
    params.verbosity = 1  # Errors only.
    params.n_parallel = 1
    params.n_ctx = parent.request["context"]
    params.chat_template = parent.request["template"]
    if adapter := parent.request.get("adapter"):
        params.lora_adapters = [xllamacpp.CommonAdapterLoraInfo(adapter)]
    # Prompts that leave the slot wait here. SmolLM2 1.7B takes the most, 0.2 MB a token, so three of 900 tokens fit.
    params.cache_ram_mib = 512
    # A cancelled request is noticed between batches, and larger ones are no faster on a CPU.
    params.n_batch = params.n_ubatch = 64
    # No faster on a CPU either, and its rounding depends on how much of the prompt was cached.
    params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    # The weights are rearranged as they load, so a memory map would keep a second copy resident.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    server = xllamacpp.Server(params)
    parent.send(address=server.listening_address)
    threading.Event().wait()  # The server has no way to stop; `Parent` ends the process.


if __name__ == "__main__":
    main()
