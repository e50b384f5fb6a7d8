"""The About box."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from .icons import app_icon


def show_about(parent: QWidget) -> None:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("About Activation Lab")
    box.setIconPixmap(app_icon().pixmap(64))
    box.setText(f"<b>Activation Lab {QApplication.applicationVersion()}</b>")
    box.setInformativeText("See what activation functions do, and watch a network of them learn.")
    box.setModal(False)
    box.show()
