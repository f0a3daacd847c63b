# shellcheck shell=bash

need_browser() { :; }
