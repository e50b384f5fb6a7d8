"""Memory of the window and its workers over a million epochs. Few points make the epochs quick."""

from measuring import family, megabytes, open_window, table, wait

from activation_lab.model.pages import PAGES

window = open_window(samples=20)
window.trainer.set_speed("Full speed")


def reading(name):
    return name, len(family()), f"{megabytes(family()):.0f} MB", f"{megabytes(family(), 'Pss'):.0f} MB"


def readings():
    for epoch in (1000, 100_000, 500_000, 1_000_000):
        window.trainer.play(epoch)
        while window.trainer.running:
            wait(0.2)
        yield reading(f"{epoch:,} epochs")
    for key in PAGES:
        window.show_page(key)
        wait(3)
    yield reading("Then every page opened")


table(["After", "Processes", "Resident, summed", "With shared pages counted once"], readings())
window.close()
