# PostgreSQL, Valkey or Redis, and nginx for the tests, which start them on loopback.
# Missing ones are unpacked into .tools, which needs no root and starts no system service.

install_servers() {
    missing=$(.venv/bin/python -m tests.support.programs)
    [ -n "$missing" ] || return 0
    echo "Fetching $missing into .tools ..." >&2
    unpack_debian_packages $missing || install_conda_packages $missing || true
    missing=$(.venv/bin/python -m tests.support.programs)
    [ -z "$missing" ] || fail "Install these, and put their programs on the PATH: $missing"
}

unpack_debian_packages() {
    have apt-get || return 1
    downloads=$(mktemp -d)
    mkdir -p "$downloads/lists/partial" "$downloads/archives/partial" .tools/debian
    chmod 755 "$downloads"
    private="-qq -o Dir::State::lists=$downloads/lists -o Dir::Cache=$downloads -o Debug::NoLocking=1"
    status=0
    apt-get $private update &&
        apt-get $private install --download-only --reinstall --no-install-recommends "$@" &&
        for package in "$downloads"/archives/*.deb; do
            dpkg-deb --extract "$package" .tools/debian
        done || status=1
    rm -rf "$downloads"
    return $status
}

install_conda_packages() {
    for conda in micromamba mamba conda; do
        have $conda || continue
        $conda create --yes --quiet --prefix "$(pwd)/.tools/conda" --override-channels \
            --channel conda-forge $(echo "$@" | sed s/redis-server/valkey-server/) >&2
        return
    done
    return 1
}
