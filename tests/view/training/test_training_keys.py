import pytest

import activation_lab as al


@pytest.mark.parametrize("page", ["compare", "softmax", "depth"])
def test_no_key_changes_a_hidden_network_without_a_word(window, page):
    window.store.change(lambda _: al.train(epochs=3).lab, "train")
    window.show_page(page)
    before = window.store.lab
    for action in window.menus.training.actions():
        window.files.notice.clear()
        action.trigger()
        assert not window.trainer.busy and window.files.notice.text.startswith("Nothing was changed")
    assert window.store.experiment is before.experiment and window.store.lab.progress.epoch == 3
    window.menus.undo.trigger()
    assert (window.summary.text(), window.store.lab.progress.epoch) == ("Undone: train.", 0)
    window.trainer.play()
    window.menus.training.actions()[0].trigger()
    assert not window.trainer.busy and "paused at epoch" in window.files.notice.text


@pytest.mark.parametrize("page", ["workbench", "network", "softmax"])
def test_the_keys_act_wherever_the_network_is_on_show(window, page):
    window.store.edit({"softmax.view": "network"})
    window.show_page(page)
    window.menus.training.actions()[3].trigger()
    assert (window.store.experiment.seed, window.files.notice.text) == (1, "")
