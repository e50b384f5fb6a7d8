"""What Finder is told about the app, and the disk image that it comes in."""

from activation_lab.files.experiment_file import SUFFIX as EXPERIMENT_SUFFIX

from .tools import run

SUFFIX = ".dmg"
IDENTIFIER = "activation-lab"
_APP = "Activation Lab.app"
_EXPERIMENT, _EXPERIMENT_NAME = f"{IDENTIFIER}.experiment", "Activation Lab experiment"
INFO = {
    "LSApplicationCategoryType": "public.app-category.education",
    # As PySide6's wheel requires.
    "LSMinimumSystemVersion": "14.0",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": _EXPERIMENT_NAME,
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_EXPERIMENT],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _EXPERIMENT,
            "UTTypeDescription": _EXPERIMENT_NAME,
            "UTTypeConformsTo": ["public.json"],
            "UTTypeTagSpecification": {"public.filename-extension": [EXPERIMENT_SUFFIX.removeprefix(".")]},
        }
    ],
}


def make_installer(app, path, scratch):
    volume = scratch / "volume"
    # ditto keeps the links and attributes on which the app's signature depends.
    run("ditto", app, volume / _APP)
    (volume / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-ov", "-volname", "Activation Lab", "-srcfolder", volume, "-format", "ULMO", path)


def check_installer(path, scratch, check):
    mounted, installed = scratch / "mounted", scratch / "installed" / _APP
    run("hdiutil", "attach", "-nobrowse", "-readonly", "-mountpoint", mounted, path)
    try:
        run("ditto", mounted / _APP, installed)
    finally:
        run("hdiutil", "detach", "-force", mounted)
    run("codesign", "--verify", "--deep", "--strict", installed)
    check(installed)
