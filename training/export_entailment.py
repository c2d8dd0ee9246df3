"""Write the entailment model's graph, without weights, and PyTorch's outputs to test it against.

    pip install torch transformers onnx
    PYTHONPATH=src python training/export_entailment.py

DeBERTa-v3 is written out here, not traced: a trace projects all 512 relative positions again in
every layer of every run. Whatever depends on the weights alone (those projections, and the
rounding to int8) is ordinary nodes, which onnxruntime folds into constants at first use.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from transformers import AutoModelForSequenceClassification, AutoTokenizer
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

from nesy_rag.models.entailment_files import GRAPH, LABELS, MAX_TOKENS, SOURCE

REFERENCE = Path(__file__).parents[1] / "tests/models/entailment_reference.jsonl"

CONTRIBUTED = {"DynamicQuantizeMatMul", "FusedMatMul", "Gelu"}

# Processors without VNNI add pairs of products in 16 bits. Weights of 8 bits overflow that, and
# the model then answers at random.
LARGEST_WEIGHT = 63.0

Linear = tuple[str, str]


class Graph:
    def __init__(self, shapes: dict[str, list[int]]) -> None:
        self.shapes = shapes
        self.nodes: list[onnx.NodeProto] = []
        self.initializers: dict[str, TensorProto] = {}

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def ops(self, kind: str, count: int, *inputs: Any, **attributes: Any) -> list[str]:
        outputs = [f"{len(self.nodes)}.{index}" for index in range(count)]
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        domain = "com.microsoft" if kind in CONTRIBUTED else None
        self.nodes.append(helper.make_node(kind, names, outputs, domain=domain, **attributes))
        return outputs

    def constant(self, value: Any) -> str:
        array = np.asarray(value, np.float32 if isinstance(value, float) else None)
        name = f"c{len(self.initializers)}"
        self.initializers[name] = numpy_helper.from_array(array, name)
        return name

    def weight(self, name: str) -> str:
        """A place for the tensor that has this name in the safetensors file."""
        tensor = TensorProto(name=name, data_type=TensorProto.FLOAT, dims=self.shapes[name])
        tensor.data_location = TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value="unbound")
        self.initializers[name] = tensor
        return name

    def linear(self, name: str) -> Linear:
        return self.weight(f"{name}.weight"), self.weight(f"{name}.bias")


class Deberta(Graph):
    def __init__(self, model: Any) -> None:
        super().__init__({name: list(each.shape) for name, each in model.state_dict().items()})
        self.config = model.config
        self.heads = self.config.num_attention_heads
        self.head_size = self.config.hidden_size // self.heads

    def export(self) -> onnx.ModelProto:
        hidden = self.normalised("words", "deberta.embeddings")
        table = self.weight("deberta.encoder.rel_embeddings.weight")
        positions = self.normalised(table, "deberta.encoder")
        buckets = self.buckets()
        for index in range(self.config.num_hidden_layers):
            layer = f"deberta.encoder.layer.{index}"
            context = self.attention(hidden, positions, buckets, f"{layer}.attention.self")
            if index == self.config.num_hidden_layers - 1:
                # The classifier reads only the first token.
                hidden, context = self.op("Gather", hidden, [0]), self.op("Gather", context, [0])
            hidden = self.residual(hidden, context, f"{layer}.attention.output")
            wide = self.quantised(hidden, self.linear(f"{layer}.intermediate.dense"))
            hidden = self.residual(hidden, self.op("Gelu", wide), f"{layer}.output")
        pooled = self.op("Gelu", self.exact(hidden, self.linear("pooler.dense")))
        chances = self.op("Softmax", self.exact(pooled, self.linear("classifier")))
        chances = self.op("Gather", chances, label_order(self.config), axis=1)

        matrix = helper.make_tensor_value_info
        inputs = [matrix("words", TensorProto.FLOAT, ["tokens", self.config.hidden_size])]
        outputs = [matrix(chances, TensorProto.FLOAT, [1, len(LABELS)])]
        graph = helper.make_graph(self.nodes, "nli", inputs, outputs, self.initializers.values())
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def buckets(self) -> tuple[str, str, str]:
        """The range of position buckets that the input uses, and each token pair's place in it."""
        span = self.config.position_buckets
        distances = torch.arange(1 - MAX_TOKENS, MAX_TOKENS)
        table = make_log_bucket_position(distances, span, self.config.max_position_embeddings)
        table = (table.long() + span).clamp(0, 2 * span - 1).numpy()

        places = self.op("Range", 0, self.op("Gather", self.op("Shape", "words"), 0), 1)
        distance = self.op("Sub", self.op("Unsqueeze", places, [1]), places)
        bucket = self.op("Gather", table, self.op("Add", distance, MAX_TOKENS - 1))
        used = self.op("Reshape", bucket, [-1])
        start, end = self.op("ReduceMin", used), self.op("Add", self.op("ReduceMax", used), 1)
        return start, end, self.op("Expand", self.op("Sub", bucket, start), [self.heads, 1, 1])

    def attention(self, hidden: str, positions: str, buckets: tuple[str, ...], name: str) -> str:
        query, key, value = (self.linear(f"{name}.{n}_proj") for n in ("query", "key", "value"))
        scale = (3 * self.head_size) ** -0.5
        query = self.op("Mul", query[0], scale), self.op("Mul", query[1], scale)
        weight, bias = (self.op("Concat", *p, axis=0) for p in zip(query, key, value, strict=True))
        projected = self.by_head(self.quantised(hidden, (weight, bias)), 3 * self.heads)
        queries, keys, values = self.ops("Split", 3, projected)

        start, end, places = buckets
        position_queries, position_keys = (
            self.op("Slice", self.by_head(self.exact(positions, each), self.heads), start, end, [1])
            for each in (query, key)
        )
        to_position = self.op("FusedMatMul", queries, position_keys, transB=1)
        from_position = self.op("FusedMatMul", position_queries, keys, transB=1)
        scores = self.op("FusedMatMul", queries, keys, transB=1)
        scores = self.op("Add", scores, self.op("GatherElements", to_position, places, axis=2))
        scores = self.op("Add", scores, self.op("GatherElements", from_position, places, axis=1))
        context = self.op("MatMul", self.op("Softmax", scores), values)
        return self.op("Reshape", self.op("Transpose", context, perm=[1, 0, 2]), [0, -1])

    def by_head(self, rows: str, heads: int) -> str:
        split = self.op("Reshape", rows, [-1, heads, self.head_size])
        return self.op("Transpose", split, perm=[1, 0, 2])

    def residual(self, hidden: str, update: str, name: str) -> str:
        update = self.quantised(update, self.linear(f"{name}.dense"))
        return self.normalised(self.op("Add", hidden, update), name)

    def normalised(self, rows: str, name: str) -> str:
        scale, bias = self.linear(f"{name}.LayerNorm")
        return self.op("LayerNormalization", rows, scale, bias, epsilon=self.config.layer_norm_eps)

    def exact(self, rows: str, linear: Linear) -> str:
        return self.op("Gemm", rows, *linear, transB=1)

    def quantised(self, rows: str, linear: Linear) -> str:
        """An int8 product with a scale for each output channel and for each token."""
        # Folding keeps every intermediate result, so none here is a whole matrix of floats.
        weight, bias = linear
        top, bottom = (self.op(n, weight, axes=[1], keepdims=0) for n in ("ReduceMax", "ReduceMin"))
        step = self.op("Div", self.op("Max", top, self.op("Neg", bottom)), LARGEST_WEIGHT)
        zeros = self.op("Cast", self.op("Sub", step, step), to=TensorProto.INT8)
        integers = self.op("Transpose", self.op("QuantizeLinear", weight, step, zeros, axis=0))

        size = self.op("ReduceMax", self.op("Abs", rows), axes=[1])
        product = self.op("DynamicQuantizeMatMul", self.op("Div", rows, size), integers, step)
        return self.op("Add", self.op("Mul", product, size), bias)


def label_order(config: Any) -> list[int]:
    return [config.label2id[label] for label in LABELS]


@torch.inference_mode()
def refresh_reference(model: Any) -> None:
    tokenizer = AutoTokenizer.from_pretrained(SOURCE.model, revision=SOURCE.revision)
    lines = []
    for case in map(json.loads, REFERENCE.read_text("utf-8").splitlines()):
        tokens = tokenizer(case["premise"], case["hypothesis"], return_tensors="pt")
        chances = model(**tokens).logits.softmax(-1)[0, label_order(model.config)]
        case["chances"] = [round(chance, 4) for chance in chances.tolist()]
        lines.append(json.dumps(case, ensure_ascii=False) + "\n")
    REFERENCE.write_text("".join(lines), "utf-8")


def main() -> None:
    model = AutoModelForSequenceClassification.from_pretrained(
        SOURCE.model, revision=SOURCE.revision
    )
    GRAPH.write_bytes(Deberta(model).export().SerializeToString())
    refresh_reference(model)


if __name__ == "__main__":
    main()
