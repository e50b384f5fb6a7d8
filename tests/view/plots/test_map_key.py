from activation_lab.view.plots.labels import Legend


def test_a_table_s_classes_are_named_above_its_map(open_window, hands, tmp_path):
    rows = [f"{n % 7},{n % 5},{('apple', 'pear')[n % 2]}" for n in range(35)]
    (path := tmp_path / "fruit.csv").write_text("\n".join(["length,mass,kind", *rows]))
    window = open_window(path, target="kind")
    plot = hands(window)["boundary-plot"]
    assert [each.name for each in plot.key.entries] == ["apple", "pear"] and plot.stage.geometry().top() >= 20
    assert not any(isinstance(mark, Legend) for mark in plot.marks)
    window.store.edit({"dataset": "circle"})
    assert plot.key is None and any(isinstance(mark, Legend) for mark in plot.marks)
