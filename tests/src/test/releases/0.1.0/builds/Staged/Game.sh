#!/bin/sh
cat G/Content/Paks/* G/Content/Movies/Intro.txt >/dev/null
test ! -e G/Content/Movies/Outro.txt
