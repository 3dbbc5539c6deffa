@node "%~dp0..\dist\cli\fzn\main.js" %*
