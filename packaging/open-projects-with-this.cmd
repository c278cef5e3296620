@echo off
rem Has the bundle that holds this script open projects, for this user only.
set "classes=HKCU\Software\Classes"
reg add "%classes%\.abbrev" /ve /d AbbrevCurator.Project /f
reg add "%classes%\AbbrevCurator.Project" /ve /d "Abbrev Curator project" /f
reg add "%classes%\AbbrevCurator.Project\DefaultIcon" /ve /d "%~dp0abbrev-gui.exe,0" /f
reg add "%classes%\AbbrevCurator.Project\shell\open\command" /ve /d "\"%~dp0abbrev-gui.exe\" \"%%1\"" /f
if not errorlevel 1 echo A double click on a project opens it.
pause
