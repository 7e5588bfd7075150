# Usage: source tools/chromium/setup.sh, in bash on x86-64 Linux. Needs Node 20 and libnss3.
# Installs a Chromium with WebNN from npm, since Debian's has no backend for it. Exports CHROME_BIN,
# which may be set beforehand to use another browser.

(
  cd "$(dirname "${BASH_SOURCE[0]}")"
  cmp -s package.json node_modules/installed || {
    npm install --no-audit --no-fund --no-package-lock --ignore-scripts --loglevel=error >&2 &&
      node unpack.mjs && cp package.json node_modules/installed
  }
) || return
export CHROME_BIN=${CHROME_BIN:-$(realpath "$(dirname "${BASH_SOURCE[0]}")")/node_modules/unpacked/chromium}
