# PostgreSQL, Valkey or Redis, nginx and Caddy for the tests, which start them on loopback.
# For the soak, also the oldest Firefox that can play and the newest Python, both from conda-forge.
# Missing ones are unpacked into .tools, which needs no root and starts no system service.

install_servers() {
    missing=$(.venv/bin/python -m tests.support.programs)
    [ -n "$missing" ] || return 0
    echo "Fetching $missing into .tools ..." >&2
    unpack_debian_packages debian $missing || install_conda_packages $missing || true
    missing=$(.venv/bin/python -m tests.support.programs)
    [ -z "$missing" ] || fail "Install these, and put their programs on the PATH: $missing"
}

install_old_firefox() {
    [ ! -x "${SPIT_OLD_FIREFOX:-.tools/old-firefox}/bin/geckodriver" ] || return 0
    echo "Fetching Firefox 104 into .tools ..." >&2
    conda_create old-firefox firefox=104 geckodriver=0.32 ||
        fail "Install micromamba, or set SPIT_OLD_FIREFOX to a conda environment with Firefox 104."
    # conda-forge lacks this library. Elsewhere than on Debian, the system has to have it.
    unpack_debian_packages old-firefox/debian libdbus-glib-1-2 || true
}

# It gets what Spit needs to be built and served, so that the tests can install Spit with no network.
install_newest_python() {
    wanted=$(cksum <requirements/play.txt)
    [ "$(cat .tools/newest-python/installed 2>/dev/null)" != "$wanted" ] || return 0
    echo "Fetching Python 3.14 into .tools ..." >&2
    [ -x .tools/newest-python/bin/python3 ] || conda_create newest-python python=3.14 pip ||
        fail "Install micromamba, or conda."
    .tools/newest-python/bin/python3 -m pip install --quiet --disable-pip-version-check \
        --root-user-action ignore -r requirements/play.txt hatchling -c requirements/dev.txt
    echo "$wanted" >.tools/newest-python/installed
}

# Takes a folder in .tools, and the packages to unpack there.
unpack_debian_packages() {
    folder=.tools/$1
    shift
    have apt-get || return 1
    downloads=$(mktemp -d)
    mkdir -p "$downloads/lists/partial" "$downloads/archives/partial" "$folder"
    chmod 755 "$downloads"
    private="-qq -o Dir::State::lists=$downloads/lists -o Dir::Cache=$downloads -o Debug::NoLocking=1"
    status=0
    apt-get $private update &&
        apt-get $private install --download-only --reinstall --no-install-recommends "$@" &&
        for package in "$downloads"/archives/*.deb; do
            dpkg-deb --extract "$package" "$folder"
        done || status=1
    rm -rf "$downloads"
    return $status
}

install_conda_packages() {
    conda_create conda $(echo "$@" | sed s/redis-server/valkey-server/)
}

# Takes a folder in .tools, and the packages to put there.
conda_create() {
    folder=$1
    shift
    for conda in micromamba mamba conda; do
        have $conda || continue
        $conda create --yes --quiet --prefix "$(pwd)/.tools/$folder" --override-channels \
            --channel conda-forge "$@" >&2
        return
    done
    return 1
}
