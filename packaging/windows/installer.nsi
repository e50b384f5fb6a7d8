; Installs Activation Lab for one user, with no administrator. bundle/windows.py defines APP, OUTPUT, ICON and the version.
; Options: /S asks nothing, /PORTABLE only copies the files, and /D=FOLDER, last and unquoted, says where.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 32
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define NAME "Activation Lab"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define COMMAND "$INSTDIR\activation-lab.exe"
!define UNINSTALLER "$INSTDIR\Uninstall ${NAME}.exe"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define FILE_TYPE "ActivationLab.Experiment"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\ActivationLab"
!define STATUS_IN_USE 3
!define STATUS_UNSUITABLE 4

Name "${NAME} ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
BrandingText " "

VIProductVersion "${VERSION_NUMBERS}"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "${NAME} Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} for you alone, and needs no administrator.$\n$\nIt replaces any \
    other version that you have installed. Your experiments and preferences are kept."
!define MUI_FINISHPAGE_TEXT "${NAME} is installed."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "Open ${NAME}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your experiments and preferences are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Refuse REASON
    MessageBox MB_OK|MB_ICONSTOP "${REASON}" /SD IDOK
    SetErrorLevel ${STATUS_UNSUITABLE}
    Quit
!macroend

; Windows lets nobody write to a running program. The app is never closed for the user, who may have unsaved work.
!macro WaitUntilClosed FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
                "${NAME} is open, or its folder is read-only. Close it, then choose Retry." /SD IDCANCEL IDRETRY`
            SetErrorLevel ${STATUS_IN_USE}
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Only what an installer put there: the user may have saved work beside the program.
!macro RemoveApp
    !insertmacro WaitUntilClosed "${PROGRAM}"
    !insertmacro WaitUntilClosed "${COMMAND}"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "${PROGRAM}"
    Delete "${COMMAND}"
!macroend

!macro RefreshExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
    ${OrIfNot} ${RunningX64}
        !insertmacro Refuse "${NAME} needs 64-bit Windows 10 or later."
    ${EndIf}
    ${IfNot} ${FileExists} "${UNINSTALLER}"
    ${AndIfNot} ${FileExists} "${PROGRAM}"
        ${If} ${FileExists} "$INSTDIR\_internal"
        ${OrIf} ${FileExists} "$INSTDIR\licences"
            !insertmacro Refuse "$INSTDIR holds another program's files."
        ${EndIf}
    ${EndIf}
FunctionEnd

Function Register
    ; A shortcut starts in the current output folder.
    SetOutPath "$INSTDIR"
    CreateShortcut "${SHORTCUT}" "${PROGRAM}"

    WriteRegStr HKCU "${CLASSES}\.actlab" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "${NAME} experiment"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro RefreshExplorer

    WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM},0"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"${UNINSTALLER}"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
FunctionEnd

Section
    !insertmacro RemoveApp
    SetOutPath "$INSTDIR"
    ; First, so that an installation that is cut short can be removed or tried again.
    WriteUninstaller "${UNINSTALLER}"
    File /r "${APP}\*"
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 "/PORTABLE" $1
    ${If} ${Errors}
        Call Register
    ${EndIf}
SectionEnd

Section Uninstall
    !insertmacro RemoveApp
    Delete "${UNINSTALLER}"
    RMDir "$INSTDIR"
    ; These may belong to a copy in another folder by now.
    ReadRegStr $0 HKCU "${LISTING}" InstallLocation
    ${If} $0 == $INSTDIR
        Delete "${SHORTCUT}"
        DeleteRegKey HKCU "${LISTING}"
        DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
        ReadRegStr $0 HKCU "${CLASSES}\.actlab" ""
        ${If} $0 == "${FILE_TYPE}"
            DeleteRegKey HKCU "${CLASSES}\.actlab"
        ${EndIf}
        !insertmacro RefreshExplorer
    ${EndIf}
SectionEnd
