from activation_lab.view.plots.cells import shortest


def test_only_zero_is_written_as_zero():
    assert [shortest(each) for each in (0, 0.004, -1e-9, 0.006, -0.25, 12.3)] == ["0", "≈0", "≈0", ".01", "−.25", "12"]
