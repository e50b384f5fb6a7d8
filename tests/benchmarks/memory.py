"""Memory of the window and its workers over a million epochs. Few points make the epochs quick."""

from measuring import family, megabytes, open_window, table, wait

from activation_lab.model.network_settings import NETWORK_VIEWS
from activation_lab.model.pages import PAGES

window = open_window(samples=20)
window.trainer.set_speed("Full speed")


def reading(name):
    return name, len(family()), f"{megabytes(family()):.0f} MB", f"{megabytes(family(), 'Pss'):.0f} MB"


def open_everything(pause):
    for key in PAGES:
        window.show_page(key)
        wait(pause)
    window.show_page("network")
    for key in NETWORK_VIEWS:
        window.store.edit({"network.view": key})
        wait(pause / 2)


def readings():
    for epoch in (1000, 100_000, 500_000, 1_000_000):
        window.trainer.play(epoch)
        while window.trainer.running:
            wait(0.2)
        yield reading(f"{epoch:,} epochs")
    open_everything(2)
    yield reading("Then every page and view opened")
    for _ in range(10):
        open_everything(0.1)
    yield reading("Ten more times")
    wait(35)
    yield reading("Once the second worker has ended")


table(["After", "Processes", "Resident, summed", "With shared pages counted once"], readings())
window.close()
