# shellcheck shell=bash

need_windows() { :; }
