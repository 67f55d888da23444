; WindowsApps is on every user's path already, so the path itself is never rewritten.
!define OAKLING_COMMAND "$LOCALAPPDATA\Microsoft\WindowsApps\oakling.cmd"

!macro customInstall
  FileOpen $0 "${OAKLING_COMMAND}" w
  ; Naming the folder by its variable keeps the user's name, which may not fit the console's code page, out of the file.
  FileWrite $0 '@"%LOCALAPPDATA%\Programs\${APP_FILENAME}\resources\bin\oakling.cmd" %*$\r$\n'
  FileClose $0
!macroend

!macro customUnInstall
  Delete "${OAKLING_COMMAND}"
!macroend
