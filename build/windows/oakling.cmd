@echo off
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Oakling.exe" "%~dp0..\app.asar\bin\packaged.js" %*
exit /b %errorlevel%
