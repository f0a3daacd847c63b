@echo off
rem Runs the pakfs that is installed around this file, on Windows.
setlocal DisableDelayedExpansion
set "pakfs_home=%~dp0..\lib\pakfs"
set "pakfs_java=%pakfs_home%\runtime\bin\java.exe"
if exist "%pakfs_java%" goto run
if defined JAVA_HOME goto chosen

set "pakfs_java="
for %%j in (java.exe) do set "pakfs_java=%%~$PATH:j"
if defined pakfs_java goto run
echo pakfs: Java 17 or later is needed, and none was found. Install one, or point JAVA_HOME at it.>&2
exit /b 5

:chosen
set "pakfs_java=%JAVA_HOME:"=%\bin\java.exe"
if exist "%pakfs_java%" goto run
echo pakfs: JAVA_HOME holds no bin\java.exe. Point it at Java 17 or later, or unset it.>&2
exit /b 5

:run
"%pakfs_java%" "@%pakfs_home%\jvm.options" -Dpakfs.interactive=console -Djdk.console=java.base %PAKFS_JAVA_OPTS% -cp "%pakfs_home%\cli\*" dev.pakfs.cli.Main %*
exit /b %ERRORLEVEL%
