"""Loads an assembled network into ONNX Runtime."""

import onnxruntime

from agent.models.heap import give_back_memory


def background_session(network: bytes) -> onnxruntime.InferenceSession:
    """On one thread, since hearing and speaking need the cores more."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for each length of line.
    give_back_memory()  # What assembling the network used would add to the peak of loading it.
    session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
    session._model_bytes = None  # A second copy of the weights, kept only for changing provider.
    return session
