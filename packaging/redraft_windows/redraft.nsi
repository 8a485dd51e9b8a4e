; The per-user installer. installer.py writes contents.nsh, terms.txt and redraft.ico beside a copy of this.

; NSIS for Windows makes only 32-bit installers, and a Wine without its 32-bit half runs only 64-bit ones.
!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
SetCompressor zlib

!include contents.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define UNINSTALLER "uninstall-redraft.exe"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Redraft"
!define CLASSES "Software\Classes"
!define ESSAY "Redraft.Essay"
!define APPLICATION "${CLASSES}\Applications\redraft-gui.exe"

; Exit statuses. NSIS has 1 for cancelled, and 2 for a file that could not be written.
!define FAILED 2
!define IS_OPEN 3
!define FOLDER_TAKEN 4
!define WRONG_WINDOWS 5

Name "Redraft"
OutFile "${OUTPUT}"
BrandingText "Redraft ${VERSION}"
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off
InstallDir "$LOCALAPPDATA\Programs\Redraft"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON redraft.ico
!define MUI_UNICON redraft.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\redraft-gui.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the Redraft program. Your essays, marking and settings stay."
!insertmacro MUI_PAGE_LICENSE terms.txt
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
; NSIS's own words follow Windows's language, if it is one of the window's.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Arabic
!insertmacro MUI_LANGUAGE Japanese
!insertmacro MUI_LANGUAGE PortugueseBR
!insertmacro MUI_LANGUAGE SimpChinese
!insertmacro MUI_LANGUAGE Spanish

!macro Refuse status message
  MessageBox MB_OK|MB_ICONSTOP "${message}" /SD IDOK
  SetErrorLevel ${status}
  Quit
!macroend

; A running program cannot be opened for writing. We never close it: it may hold an unsaved essay.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "${program}"
    System::Call 'kernel32::CreateFile(t "${program}", i 0x40000000, i 7, p 0, i 3, i 0, p 0) p .r8 ?e'
    Pop $9
    System::Call 'kernel32::CloseHandle(p r8)'
    ${If} $9 <> 32 ; ERROR_SHARING_VIOLATION
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Redraft is open. Close it, and try again." /SD IDCANCEL IDCANCEL`
      SetErrorLevel ${IS_OPEN}
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro Offer suffix
  WriteRegStr HKCU "${CLASSES}\${suffix}\OpenWithProgids" "${ESSAY}" ""
  WriteRegStr HKCU "${APPLICATION}\SupportedTypes" "${suffix}" ""
!macroend

!macro Withdraw suffix
  DeleteRegValue HKCU "${CLASSES}\${suffix}\OpenWithProgids" "${ESSAY}"
  DeleteRegKey /ifnosubkeys /ifnovalues HKCU "${CLASSES}\${suffix}\OpenWithProgids"
  DeleteRegKey /ifnosubkeys /ifnovalues HKCU "${CLASSES}\${suffix}"
!macroend

!macro TellExplorer
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; SHCNE_ASSOCCHANGED
!macroend

!macro RemoveFile path
  Push "${path}"
  Call un.RemoveFile
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    !insertmacro Refuse ${WRONG_WINDOWS} "Redraft needs Windows 10 or 11, 64-bit."
  ${EndIf}
FunctionEnd

; Only the version in folder $0 knows its own files. With _?= its uninstaller runs in place, and we can wait.
Function RemoveEarlier
  ${If} $0 != ""
  ${AndIf} ${FileExists} "$0\${UNINSTALLER}"
    !insertmacro WaitUntilClosed "$0\redraft-gui.exe"
    !insertmacro WaitUntilClosed "$0\redraft.exe"
    StrCpy $1 ${FAILED}
    ExecWait '"$0\${UNINSTALLER}" /S _?=$0' $1
    ${If} $1 <> 0
      !insertmacro Refuse ${FAILED} "The Redraft in $0 cannot be removed. Restart the computer, and try again."
    ${EndIf}
    Delete "$0\${UNINSTALLER}"
    RMDir $0
  ${EndIf}
FunctionEnd

Section
  ; Before anything is removed: the folder must be ours to write in, and hold no file that we would replace.
  ${IfNot} ${FileExists} "$INSTDIR\${UNINSTALLER}"
    ${If} ${FileExists} "$INSTDIR\LICENSE"
    ${OrIf} ${FileExists} "$INSTDIR\redraft.exe"
    ${OrIf} ${FileExists} "$INSTDIR\_internal\base_library.zip"
      !insertmacro Refuse ${FOLDER_TAKEN} "$INSTDIR holds another program. Choose another folder."
    ${EndIf}
  ${EndIf}
  ClearErrors
  CreateDirectory $INSTDIR
  GetTempFileName $0 $INSTDIR
  ${If} ${Errors}
    !insertmacro Refuse ${FAILED} "You cannot write in $INSTDIR. Choose another folder."
  ${EndIf}
  Delete $0

  ReadRegStr $0 HKCU "${LISTING}" InstallLocation
  Call RemoveEarlier
  StrCpy $0 $INSTDIR
  Call RemoveEarlier

  ; First, so that an install that is cut short can be removed or run again.
  SetOutPath $INSTDIR
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  WriteRegStr HKCU "${LISTING}" DisplayName "Redraft"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\redraft-gui.exe"
  WriteRegStr HKCU "${LISTING}" Publisher "The Redraft authors"
  WriteRegStr HKCU "${LISTING}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1

  !insertmacro AddProgram
  SetCompress off ; Weights shrink little, and slowly.
  !insertmacro AddModels
  SetCompress auto

  SetOutPath $INSTDIR ; Where the shortcut starts.
  CreateShortcut "$SMPROGRAMS\Redraft.lnk" "$INSTDIR\redraft-gui.exe"

  ; Under "Open with" only. A double click stays Word's.
  WriteRegStr HKCU "${CLASSES}\${ESSAY}" "" "Essay"
  WriteRegStr HKCU "${CLASSES}\${ESSAY}\DefaultIcon" "" "$INSTDIR\redraft-gui.exe,0"
  WriteRegStr HKCU "${CLASSES}\${ESSAY}\shell\open" FriendlyAppName "Redraft"
  WriteRegStr HKCU "${CLASSES}\${ESSAY}\shell\open\command" "" '"$INSTDIR\redraft-gui.exe" "%1"'
  WriteRegStr HKCU "${APPLICATION}" FriendlyAppName "Redraft"
  WriteRegStr HKCU "${APPLICATION}\shell\open\command" "" '"$INSTDIR\redraft-gui.exe" "%1"'
  !insertmacro EachSuffix Offer
  !insertmacro TellExplorer
SectionEnd

Var Stuck

Function un.RemoveFile
  Pop $0
  Delete $0
  ${If} ${FileExists} $0
    StrCpy $Stuck $0
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro WaitUntilClosed "$INSTDIR\redraft-gui.exe"
  !insertmacro WaitUntilClosed "$INSTDIR\redraft.exe"
  !insertmacro RemoveFiles
  ${If} $Stuck != ""
    !insertmacro Refuse ${FAILED} "$Stuck cannot be removed. Restart the computer, and try again."
  ${EndIf}

  Delete "$SMPROGRAMS\Redraft.lnk"
  !insertmacro EachSuffix Withdraw
  DeleteRegKey HKCU "${CLASSES}\${ESSAY}"
  DeleteRegKey HKCU "${APPLICATION}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro TellExplorer
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir $INSTDIR
SectionEnd
