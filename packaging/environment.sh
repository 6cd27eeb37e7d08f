# Sourced by ./play, ./check and packaging/build, with $root set. Makes a fresh clone runnable, and
# is quick when there is nothing to do.

# Each library that Qt links and a small system may lack, with its Debian package.
libraries="libEGL.so.1:libegl1 libGL.so.1:libgl1 libglib-2.0.so.0:libglib2.0-0
    libdbus-1.so.3:libdbus-1-3 libfontconfig.so.1:libfontconfig1 libX11-xcb.so.1:libx11-xcb1
    libxkbcommon.so.0:libxkbcommon0 libxkbcommon-x11.so.0:libxkbcommon-x11-0
    libxcb-cursor.so.0:libxcb-cursor0 libxcb-icccm.so.4:libxcb-icccm4
    libxcb-keysyms.so.1:libxcb-keysyms1 libxcb-randr.so.0:libxcb-randr0
    libxcb-shape.so.0:libxcb-shape0 libxcb-sync.so.1:libxcb-sync1 libxcb-xfixes.so.0:libxcb-xfixes0
    libgssapi_krb5.so.2:libgssapi-krb5-2 libbrotlidec.so.1:libbrotli1 libpulse.so.0:libpulse0
    libva.so.2:libva2 libva-drm.so.2:libva-drm2"

# Each program that checks the browser page, with its Debian package. Node 18 is new enough.
page_tools="chromium:chromium node:nodejs npm:npm"

has() { command -v "$1" >/dev/null 2>&1; }

install_system_packages() {
    has apt-get || return 0
    known=$(PATH="$PATH:/sbin:/usr/sbin" ldconfig -p)
    missing=""
    for pair in $libraries; do
        case $known in *"${pair%:*} "*) ;; *) missing="$missing ${pair#*:}" ;; esac
    done
    if [ "$1" = dev ]; then
        for pair in $page_tools; do
            has "${pair%:*}" || missing="$missing ${pair#*:}"
        done
    fi
    has uv || python3 -c "import ensurepip" 2>/dev/null || missing="$missing python3-venv"
    [ -n "$missing" ] || return 0

    echo "Blackbox needs these system packages:$missing" >&2
    sudo=""
    if [ "$(id -u)" != 0 ]; then
        answer=n
        if [ -t 0 ]; then
            printf "Install them now with sudo? [y/N] " >&2
            read -r answer
        fi
        case $answer in
            [yY]*) sudo=sudo ;;
            *) echo "To install them yourself: sudo apt-get install$missing" >&2; return 0 ;;
        esac
    fi
    $sudo apt-get update -qq >&2 || true
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing >&2
}

# $1 is "play", or a dependency group to install too: "dev" or "build".
install_python_packages() {
    [ "$1" = play ] && group="" || group="--group $1"
    if has uv; then
        [ -d "$root/.venv" ] && quiet="--quiet" || quiet=""
        UV_PROJECT_ENVIRONMENT="$root/.venv" \
            uv sync --project "$root" --frozen --inexact --no-default-groups $group $quiet
        return
    fi
    done_mark="$root/.venv/installed-$1"
    cmp -s "$root/pyproject.toml" "$done_mark" && return 0
    for python in python3 python3.14 python3.13 python3.12 python3.11 ""; do
        "$python" -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>/dev/null && break
    done
    if [ -z "$python" ]; then
        echo "Blackbox needs Python 3.11 or newer, or uv (https://docs.astral.sh/uv/)." >&2
        exit 1
    fi
    echo "Setting up. The first time takes a minute or two." >&2
    "$python" -m venv "$root/.venv"
    (
        cd "$root"
        .venv/bin/python -m pip install --quiet "pip>=25.1"  # The first with --group.
        .venv/bin/python -m pip install --quiet --editable . $group
    ) >&2
    cp "$root/pyproject.toml" "$done_mark"
}

install_node_packages() {
    done_mark="$root/node_modules/installed"
    cmp -s "$root/package-lock.json" "$done_mark" && return 0
    (cd "$root" && npm ci --no-audit --no-fund --loglevel error) >&2
    cp "$root/package-lock.json" "$done_mark"
}

set_up() {
    install_system_packages "$1"
    install_python_packages "$1"
    [ "$1" != dev ] || install_node_packages
}
