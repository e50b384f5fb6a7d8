"""The α slider has room for what a network may learn."""


def test_the_handle_follows_a_learnt_alpha_below_zero(open_window, hands):
    window = open_window(activation="leaky_relu")
    hand = hands(window)
    slider = hand["alpha-slider"]
    usual = slider.stops.tolist()
    window.store.edit({"learn_parameter": True})
    assert slider.number == 0.01
    hand.type("alpha-field", "-0.6")
    assert slider.number == -0.6
    window.store.edit({"learn_parameter": False})
    assert slider.stops.tolist() == usual
