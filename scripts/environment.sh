# Shared by the other scripts: moves to the checkout, and installs what is missing.
set -eu
cd "$(dirname "$0")/.."

have() { command -v "$1" >/dev/null 2>&1; }

fail() {
    echo "$1" >&2
    exit 1
}

# Debian and Ubuntu only. Elsewhere it fails, and the caller says what to install.
install_system_packages() {
    have apt-get || return 1
    as_root=""
    [ "$(id -u)" = 0 ] || as_root=sudo
    echo "Installing $* ..." >&2
    $as_root apt-get update -qq &&
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

find_python() {
    for name in ${PYTHON:-} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    fail "Spit needs Python 3.11 or later."
}

# Takes "play" or "dev". It does nothing while the pins and the checkout's place are unchanged.
install_python_packages() {
    if ! .venv/bin/python -c 'import pip' 2>/dev/null; then
        python=$(find_python)
        "$python" -m venv --clear .venv ||
            fail "Could not make a virtual environment. On Debian or Ubuntu, install python3-venv."
    fi
    wanted=$({ pwd; cat pyproject.toml "requirements/$1.txt"; } | cksum)
    [ "$(cat ".venv/$1.installed" 2>/dev/null)" != "$wanted" ] || return 0
    echo "Installing Python packages ..." >&2
    .venv/bin/python -m pip install --quiet --disable-pip-version-check -r "requirements/$1.txt" -e .
    .venv/bin/python -m compileall -q src
    echo "$wanted" >".venv/$1.installed"
}

install_node_packages() {
    have npm || install_system_packages nodejs npm || fail "Install Node.js 20 or later."
    wanted=$(cksum <package-lock.json)
    [ "$(cat node_modules/.installed 2>/dev/null)" != "$wanted" ] || return 0
    # No package needs its install script, and vnu-jar's would download a Java of its own.
    npm ci --ignore-scripts --loglevel=error
    echo "$wanted" >node_modules/.installed
}

# The HTML checker runs on Java. macOS has a `java` that only says to install one.
install_java() {
    java -version >/dev/null 2>&1 || install_system_packages default-jre-headless ||
        fail "Install Java 17 or later."
}

install_browsers() {
    have "${SPIT_CHROMIUM:-chromium}" || have chromium-browser || have google-chrome ||
        install_system_packages chromium || .venv/bin/playwright install chromium
    # This only makes the tests quicker.
    have chromium-headless-shell || install_system_packages chromium-headless-shell || true
    have "${SPIT_FIREFOX:-firefox-esr}" || have firefox || install_system_packages firefox-esr ||
        fail "Install Firefox, or name its program in SPIT_FIREFOX."
    { have WebKitWebDriver && have xvfb-run; } ||
        install_system_packages webkit2gtk-driver xvfb xauth dbus-x11 ||
        fail "Install WebKitGTK with its WebDriver, and Xvfb."
    if have fc-list && [ -z "$(fc-list :lang=hi)" ]; then
        install_system_packages fonts-noto-core || fail "Install a font with Devanagari."
    fi
}
