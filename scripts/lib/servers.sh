# shellcheck shell=bash

need_servers() { :; }
