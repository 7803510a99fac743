# What the scripts in this folder share. Each one sources it, and gets a scratch folder that goes when it ends.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export CI=true  # tests that need another program then fail without it, rather than skip

scratch=$(mktemp -d)
clean_up() {
    for job in $(jobs -pr); do
        kill "$job" || true
    done
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT

install_debian_packages() {
    if ! dpkg -s "$@" >/dev/null 2>&1; then
        local sudo=
        [ "$(id -u)" = 0 ] || sudo=sudo
        $sudo apt-get update -qq
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
    fi
}

require_micromamba() {
    if ! command -v micromamba >/dev/null; then
        echo "$0 needs micromamba on the PATH, to fetch conda-forge's Python for Windows and for Arm." >&2
        exit 1
    fi
}

# Puts Python for one of conda-forge's platforms in $scratch/python.
install_python_for() {
    require_micromamba
    timeout 600 micromamba create --yes --quiet --prefix "$scratch/python" --platform "$1" -c conda-forge python=3.11
}
