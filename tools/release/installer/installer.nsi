; The per-user Windows installer. build.py defines TITLE, VERSION, COPYRIGHT, SUFFIX and OUTPUT_PATH,
; and puts the files that this script names in the working directory.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include TextFunc.nsh
!include WinVer.nsh

; Fixed, so that it is never the data directory, and an upgrade always finds the older copy.
!define INSTALL_DIRECTORY "$LOCALAPPDATA\Programs\${TITLE}"
!define PROGRAM "$INSTDIR\montecarlo-gui.exe"
!define MANIFEST "$INSTDIR\manifest.txt"
!define UNINSTALLER "$INSTDIR\uninstall.exe"
!define UNINSTALL_ROOT_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall"
!define UNINSTALL_KEY "${UNINSTALL_ROOT_KEY}\MonteCarloSolitaire"
; The shortcut's path and the ProgID differ from those of `montecarlo menu`, so that adding or
; removing another copy's entry never changes this one.
!define SHORTCUT_DIRECTORY "$SMPROGRAMS\${TITLE}"
!define PROG_ID "MonteCarloSolitaire.InstalledRecord"
!define PROG_ID_KEY "Software\Classes\${PROG_ID}"
!define MENU_PROG_ID "MonteCarloSolitaire.Record"
!define MENU_COMMAND_KEY "Software\Classes\${MENU_PROG_ID}\shell\open\command"
!define SUFFIX_KEY "Software\Classes\${SUFFIX}"
; Exit statuses, from winerror.h.
!define ERROR_SHARING_VIOLATION 32
!define ERROR_OLD_WIN_VERSION 1150

Name "$(ApplicationName)"
OutFile "${OUTPUT_PATH}"
BrandingText "${TITLE} ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "${TITLE}"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "${TITLE}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "${COPYRIGHT}"

!define MUI_ICON icon.ico
!define MUI_UNICON icon.ico
!define MUI_WELCOMEFINISHPAGE_BITMAP sidebar.bmp
!define MUI_WELCOMEPAGE_TITLE "$(ApplicationName)"
!define MUI_WELCOMEPAGE_TEXT "$(Description)$\r$\n$\r$\n$(InstallNotice)$\r$\n$\r$\n$(^ClickInstall)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE_3LINES
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(UninstallNotice)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!include languages.nsh

; Waits until the player has closed the executable. Cancel, or silent mode, exits with no change.
!macro RequireNotRunning executable_path
    ${DoWhile} ${FileExists} "${executable_path}"
        ; A running executable cannot be opened for writing.
        SetFileAttributes "${executable_path}" NORMAL
        ClearErrors
        FileOpen $0 "${executable_path}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(GameIsOpen)" /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${ERROR_SHARING_VIOLATION}
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro RequireGameClosed
    !insertmacro RequireNotRunning "${PROGRAM}"
    !insertmacro RequireNotRunning "$INSTDIR\montecarlo.exe"
!macroend

; Deletes the installed copy's shortcut and the paths in its manifest. Other files stay.
!macro DeleteInstalledFiles
    ReadRegStr $0 HKCU "${UNINSTALL_KEY}" DisplayName
    Delete "${SHORTCUT_DIRECTORY}\$0.lnk"
    FileOpen $0 "${MANIFEST}" r
    ${Do}
        FileRead $0 $1
        ${TrimNewLines} $1 $1
        ${IfThen} $1 == "" ${|} ${Break} ${|}
        Delete "$INSTDIR\$1"
        RMDir "$INSTDIR\$1"
    ${Loop}
    FileClose $0
!macroend

!macro Initialize
    StrCpy $INSTDIR "${INSTALL_DIRECTORY}"
    ; NSIS would show Simplified Chinese in Taiwan, Hong Kong and Macao. The game shows English.
    System::Call "kernel32::GetUserDefaultUILanguage() i .r0"
    IntOp $0 $0 & 0xFFFF
    ${If} $0 = 0x0404
    ${OrIf} $0 = 0x0C04
    ${OrIf} $0 = 0x1404
        StrCpy $LANGUAGE ${LANG_ENGLISH}
    ${EndIf}
!macroend

Function .onInit
    !insertmacro Initialize
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_OK|MB_ICONSTOP "$(UnsupportedWindows)" /SD IDOK
        SetErrorLevel ${ERROR_OLD_WIN_VERSION}
        Quit
    ${EndIf}
FunctionEnd

Section "" InstallSection
    !insertmacro RequireGameClosed
    !insertmacro DeleteInstalledFiles

    ; Written before the payload, so that an interrupted installation can be uninstalled.
    SetOutPath $INSTDIR
    File manifest.txt
    WriteUninstaller "${UNINSTALLER}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "$(ApplicationName)"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"${UNINSTALLER}"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    SectionGetSize ${InstallSection} $0
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0

    File /r payload/*
    CreateDirectory "${SHORTCUT_DIRECTORY}"
    CreateShortcut "${SHORTCUT_DIRECTORY}\$(ApplicationName).lnk" "${PROGRAM}" "" "" 0 SW_SHOWNORMAL "" "$(Summary)"

    WriteRegStr HKCU "${PROG_ID_KEY}" "" "$(FileTypeName)"
    WriteRegStr HKCU "${PROG_ID_KEY}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${PROG_ID_KEY}\shell\open" FriendlyAppName "$(ApplicationName)"
    WriteRegStr HKCU "${PROG_ID_KEY}\shell\open\command" "" '"${PROGRAM}" --drop "%1"'
    WriteRegStr HKCU "${SUFFIX_KEY}\OpenWithProgids" "${PROG_ID}" ""
    ; Keep another program's association, but take over from another copy of the game.
    ReadRegStr $0 HKCU "${SUFFIX_KEY}" ""
    ${IfThen} $0 == "" ${|} ReadRegStr $0 HKLM "${SUFFIX_KEY}" "" ${|}
    ${If} $0 == ""
    ${OrIf} $0 == "${MENU_PROG_ID}"
        WriteRegStr HKCU "${SUFFIX_KEY}" "" "${PROG_ID}"
    ${EndIf}
    ${RefreshShellIcons}
SectionEnd

Function un.onInit
    !insertmacro Initialize
FunctionEnd

; Removes an entry that `montecarlo menu add` made for this copy, and not one for another copy.
Function un.RemoveOwnMenuEntry
    ReadRegStr $0 HKCU "${MENU_COMMAND_KEY}" ""
    ${If} $0 == '"${PROGRAM}" --drop "%1"'
        nsExec::Exec '"$INSTDIR\montecarlo.exe" menu remove'
        Pop $0
    ${EndIf}
FunctionEnd

Function un.RemoveFileType
    DeleteRegKey HKCU "${PROG_ID_KEY}"
    DeleteRegValue HKCU "${SUFFIX_KEY}\OpenWithProgids" "${PROG_ID}"
    DeleteRegKey /ifempty HKCU "${SUFFIX_KEY}\OpenWithProgids"
    ReadRegStr $0 HKCU "${SUFFIX_KEY}" ""
    ${If} $0 == "${PROG_ID}"
        ReadRegStr $0 HKCU "${MENU_COMMAND_KEY}" ""
        ${If} $0 == ""
            DeleteRegValue HKCU "${SUFFIX_KEY}" ""
        ${Else}
            WriteRegStr HKCU "${SUFFIX_KEY}" "" "${MENU_PROG_ID}"
        ${EndIf}
    ${EndIf}
    DeleteRegKey /ifempty HKCU "${SUFFIX_KEY}"
    ${RefreshShellIcons}
FunctionEnd

; Deletes by name whatever the game writes in its default data directory, except the saved games.
Function un.DeleteCaches
    StrCpy $0 "$LOCALAPPDATA\montecarlo"
    Delete "$0\*.cache"
    Delete "$0\errors.log"
    Delete "$0\errors.log.1"
    Delete "$0\montecarlo.lock"
    Delete "$0\inbox\*.request"
    RMDir "$0\inbox"
    RMDir $0
FunctionEnd

Section Uninstall
    !insertmacro RequireGameClosed
    Call un.RemoveOwnMenuEntry
    Call un.RemoveFileType
    Call un.DeleteCaches
    !insertmacro DeleteInstalledFiles
    Delete "${MANIFEST}"
    Delete "${UNINSTALLER}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    DeleteRegKey /ifempty HKCU "${UNINSTALL_ROOT_KEY}"
    RMDir $INSTDIR
    RMDir "$LOCALAPPDATA\Programs"
    RMDir "${SHORTCUT_DIRECTORY}"
SectionEnd
