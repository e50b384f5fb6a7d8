# PyInstaller's recipe for every system and both forms. Run it with: python3 packaging/bootstrap.py build [--onefile]
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
from bundle import contents, icon, licences, macos, windows

from activation_lab import __version__

ROOT, WORK = Path(SPECPATH).parent, Path(workpath)
WINDOWS, MACOS = sys.platform == "win32", sys.platform == "darwin"

analysis = Analysis(
    [str(ROOT / "packaging" / "launcher.py")],
    pathex=[str(ROOT / "src")],
    # Commands and pages are imported by name.
    hiddenimports=collect_submodules("activation_lab", on_error="raise"),
    datas=[
        (str(ROOT / "resources"), "activation_lab/resources"),
        (str(ROOT / "docs" / "*.md"), "activation_lab/docs"),
        *(data for package in ("ziamath", "ziafont", "latex2mathml") for data in collect_data_files(package)),
        *copy_metadata("latex2mathml"),
    ],
    excludes=contents.unwanted_modules(),
)
binaries, datas = contents.trimmed(analysis.binaries, analysis.datas, WORK / "stripped")
for text in licences.gather(binaries, WORK / "licences"):
    datas.append((f"activation_lab/resources/licences/{text.name}", str(text), "DATA"))

picture = str(icon.draw(WORK / ("icon.ico" if WINDOWS else "icon.icns"))) if WINDOWS or MACOS else None
# UTF-8 mode: the commands print Greek letters and minus signs, whatever the locale.
code = [PYZ(analysis.pure), analysis.scripts, [("X utf8", None, "OPTION")]]
# A windowed Windows program cannot print, so the commands get a console twin.
consoles = {"activation-lab": True, "Activation Lab": False} if WINDOWS else {"activation-lab": not MACOS}


def program(name, *parts, **options):
    version = windows.version_resource(f"{name}.exe") if WINDOWS else None
    return EXE(*code, *parts, name=name, icon=picture, version=version, upx=False, **options)


if "--onefile" in sys.argv:
    for name, console in consoles.items():
        program(name, binaries, datas, console=console or MACOS)
else:
    programs = [program(name, exclude_binaries=True, console=console) for name, console in consoles.items()]
    folder = COLLECT(*programs, binaries, datas, name="activation-lab", upx=False)
    if MACOS:
        BUNDLE(
            folder,
            name="Activation Lab.app",
            icon=picture,
            version=__version__,
            bundle_identifier=macos.IDENTIFIER,
            info_plist=macos.INFO,
        )
