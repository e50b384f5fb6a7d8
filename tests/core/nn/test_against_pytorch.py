"""Several steps from the same weights. This runs wherever PyTorch is installed."""

import numpy as np
import pytest

import activation_lab as al
from activation_lab.core.nn.batches import BatchOrder

torch = pytest.importorskip("torch")
nn = torch.nn

FUNCTIONS = {"sigmoid": nn.Sigmoid, "gelu": nn.GELU, "silu": nn.SiLU, "leaky_relu": lambda: nn.PReLU(init=0.01)}
NORMS = {"none": nn.Identity, "batch": nn.BatchNorm1d, "layer": nn.LayerNorm, "rms": lambda n: nn.RMSNorm(n, 1e-5)}


def linear(matrix):
    layer = nn.Linear(matrix.shape[1] - 1, len(matrix))
    layer.weight.data, layer.bias.data = torch.tensor(matrix[:, :-1]), torch.tensor(matrix[:, -1])
    return layer


class Hidden(nn.Module):
    def __init__(self, own, activation, norm, skip):
        super().__init__()
        self.main = nn.Sequential(linear(own.matrix), NORMS[norm](len(own.matrix)), FUNCTIONS[activation]())
        self.gate = None if own.gate is None else linear(own.gate)
        self.skip = skip

    def forward(self, x):
        a = self.main(x) if self.gate is None else self.main(x) * self.gate(x)
        return a + x if self.skip and a.shape == x.shape else a


@pytest.fixture(autouse=True)
def in_64_bits():
    torch.set_default_dtype(torch.float64)
    yield
    torch.set_default_dtype(torch.float32)


@pytest.mark.parametrize("norm", NORMS)
@pytest.mark.parametrize(("skip", "gated"), [(False, False), (True, False), (False, True), (True, True)])
@pytest.mark.parametrize("activation", FUNCTIONS)
def test_ten_steps_give_pytorchs_predictions(activation, skip, gated, norm):
    options = {"activation": activation, "skip": skip, "gated": gated, "norm": norm, "learn_parameter": True}
    options |= {"dataset": "three_blobs", "scaling": "standard", "hidden": (2, 5, 5), "samples": 94}
    options |= {"optimizer": "momentum", "learning_rate": 0.002}
    lab = al.train(epochs=0, **options).lab
    *hidden, last = lab.config.architecture.unpack(lab.progress.parameters)
    model = nn.Sequential(*(Hidden(own, activation, norm, skip) for own in hidden), linear(last.matrix))
    optimizer = torch.optim.SGD(model.parameters(), 0.002, momentum=0.9)
    x, y = torch.tensor(lab.data.rows[:, :-1]), torch.tensor(lab.data.targets).long()
    for epoch in range(2):
        for batch in torch.tensor(BatchOrder([0], 47).at(epoch)[0]).split(10):
            optimizer.zero_grad()
            nn.functional.cross_entropy(model(x[batch]), y[batch]).backward()
            optimizer.step()
    expected = model.eval()(x).softmax(1).detach().numpy()
    np.testing.assert_allclose(al.train(epochs=2, **options).probabilities(lab.data.points()), expected, atol=1e-8)
