# shellcheck shell=bash

# The tests open the pages of report and diff in headless Chromium.
need_browser() {
  need chromium has chromium
  need chromium-driver has chromedriver
}
