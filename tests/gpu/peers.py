"""Reads what `timing` printed, and times the same jobs in PyTorch, whose products are cuBLAS's."""

import re
import sys
from pathlib import Path

import torch
from torch.nn import functional

ROUNDS = 5
LAUNCHES = 4 * ROUNDS


def normal(*shape):
    return torch.randn(*shape, device="cuda", dtype=torch.bfloat16)


def product(side):
    a, b, out = normal(side, side), normal(side, side), normal(side, side)
    return lambda: torch.matmul(a, b, out=out)


def linear(side):
    x, weights, bias = normal(side, side), normal(side, side), normal(side)
    return lambda: functional.gelu(functional.linear(x, weights, bias), approximate="tanh")


def attention(tokens, heads, width):
    q, k, v = (normal(1, tokens, heads, width).transpose(1, 2) for _ in range(3))
    return lambda: functional.scaled_dot_product_attention(q, k, v, is_causal=True)


def of_rows(job):
    def made(rows, width):
        x, gain, bias = normal(rows, width), normal(width), normal(width)
        return lambda: job(x, gain, bias)

    return made


PEERS = {
    "matmul": product,
    "linear": linear,
    "attention": attention,
    "softmax": of_rows(lambda x, *_: torch.softmax(x, -1)),
    "rms_norm": of_rows(lambda x, gain, _: functional.rms_norm(x, gain.shape, gain, 1e-5)),
    "layer_norm": of_rows(lambda x, gain, bias: functional.layer_norm(x, gain.shape, gain, bias)),
    "row_sums": of_rows(lambda x, *_: x.sum(-1, dtype=torch.float32)),
    "sum": of_rows(lambda x, *_: x.sum(dtype=torch.float32)),
}


def microseconds(job):
    job()
    times = []
    for _ in range(ROUNDS):
        start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        start.record()
        for _ in range(LAUNCHES):
            job()
        end.record()
        end.synchronize()
        times.append(start.elapsed_time(end))
    return 1000 * min(times) / LAUNCHES


def main():
    cubin = next(Path(sys.argv[1]).glob("matmul*/*.cubin")).read_bytes()
    goals = {"matmul": 55 if b"dawn_launch_" in cubin else 90, "linear": None, "attention": 80}
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")
    for name, sizes, ours in re.findall(r"^(\w+) ([\d ]+): ([\d.]+) us", sys.stdin.read(), re.M):
        theirs = microseconds(PEERS[name](*map(int, sizes.split())))
        share, goal = 100 * theirs / float(ours), goals.get(name, 95)
        peer = "cuBLAS" if name == "matmul" else "PyTorch"
        verdict = f", {'meets' if share >= goal else 'MISSES'} the goal of {goal}%" if goal else ""
        print(
            f"{name} {sizes}: {peer} takes {theirs:.2f} us, so {share:.0f}% of its speed{verdict}"
        )


if __name__ == "__main__":
    main()
