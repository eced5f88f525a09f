"""From torch to ONNX with 8-bit weights, and back.

Only the weights are quantised, a scale to each row. Arithmetic stays in float32, so that an answer
depends neither on the other windows of its batch nor on the processor's integer instructions.
"""

import io
import warnings
from collections.abc import Mapping, Sequence

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

SMALLEST_QUANTISED = 4096
LEVELS, SCALES = ".levels", ".scales"


def export(network: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str], free_axes: int = 2) -> bytes:
    """The network as ONNX. The first `free_axes` axes of each input may have any size."""
    buffer = io.BytesIO()
    axes = {name: {axis: f"{name}{axis}" for axis in range(min(free_axes, x.ndim))} for name, x in inputs.items()}
    with warnings.catch_warnings(action="ignore"):
        # This exporter keeps the weights' names, which `restore` goes by.
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=18,
            do_constant_folding=False,
            dynamo=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    for weight in list(model.graph.initializer):
        if (
            weight.data_type == TensorProto.FLOAT
            and len(weight.dims) == 2
            and np.prod(weight.dims) >= SMALLEST_QUANTISED
        ):
            _quantise(model.graph, weight)
    data: bytes = model.SerializeToString()
    return data


def restore(network: nn.Module, data: bytes) -> None:
    """Load the weights of an exported network into a new one of the same shape."""
    graph = onnx.load_from_string(data).graph
    arrays = {weight.name: numpy_helper.to_array(weight) for weight in graph.initializer}
    for name in [name.removesuffix(LEVELS) for name in arrays if name.endswith(LEVELS)]:
        arrays[name] = arrays[name + LEVELS] * arrays[name + SCALES].astype(np.float32)
    # The exporter stores equal weights once, and names the others with Identity nodes.
    for node in graph.node:
        if node.op_type == "Identity" and node.input[0] in arrays:
            arrays[node.output[0]] = arrays[node.input[0]]
    network.load_state_dict({name: torch.tensor(arrays[name]) for name in network.state_dict()})


def _quantise(graph: onnx.GraphProto, weight: TensorProto) -> None:
    name, values = weight.name, numpy_helper.to_array(weight)
    scales = (np.abs(values).max(1, keepdims=True) / 127).clip(1e-6).astype(np.float16)
    levels = np.rint(values / scales).clip(-127, 127).astype(np.int8)
    graph.initializer.remove(weight)
    graph.initializer.extend(
        [numpy_helper.from_array(levels, name + LEVELS), numpy_helper.from_array(scales, name + SCALES)]
    )
    nodes, whole = [], False
    for node in graph.node:
        if node.op_type == "Gather" and node.input[0] == name:
            # A table stays in 8 bits, and only the rows that are looked up are expanded.
            rows = node.output[0]
            nodes += [helper.make_node("Gather", [name + p, node.input[1]], [rows + p]) for p in (LEVELS, SCALES)]
            nodes += _expand(rows)
        else:
            whole |= name in node.input
            nodes.append(node)
    graph.ClearField("node")
    graph.node.extend(_expand(name) + nodes if whole else nodes)


def _expand(name: str) -> list[onnx.NodeProto]:
    casts = [helper.make_node("Cast", [name + p], [f"{name}{p}.float"], to=TensorProto.FLOAT) for p in (LEVELS, SCALES)]
    return [*casts, helper.make_node("Mul", [cast.output[0] for cast in casts], [name])]
