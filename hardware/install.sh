#!/bin/bash
# Installs hackdeck as a service on Raspberry Pi OS. Run it again to upgrade or repair.
set -euo pipefail
shopt -s nullglob
umask 022

here=$(cd "$(dirname "$(readlink -f "$0")")" && pwd)
# Only the tests set this: it moves the files, and they stand in for the system's commands.
root=${HACKDECK_TEST_ROOT:-}
venv=$root/opt/hackdeck
# A wheel of each added game. Root installs these, so the service must not be able to write here.
games=$root/etc/hackdeck/games
boot_config=$root/boot/firmware/config.txt
i2c_heading='# hackdeck: I2C at 400 kHz'

# A file in pi/, its mode, and where it goes.
system_files='hackdeck.service 644 /etc/systemd/system/hackdeck.service
udev.rules 644 /etc/udev/rules.d/70-hackdeck.rules
polkit.rules 644 /etc/polkit-1/rules.d/50-hackdeck.rules
wifi.conf 644 /etc/NetworkManager/conf.d/50-hackdeck.conf
modules.conf 644 /etc/modules-load.d/hackdeck.conf
hackdeck.sh 755 /usr/local/bin/hackdeck'

usage() {
    echo "Usage: sudo $0                      install or upgrade"
    echo "       sudo $0 --add-game PATH      add or update a game, from its folder or its wheel"
    echo "       sudo $0 --remove-game NAME   remove an added game, by its package's name"
    echo "       sudo $0 --uninstall          remove, keeping saves, added games and the config"
}

fail() {
    echo "hackdeck: $*" >&2
    exit 1
}

step() {
    doing=$1
    echo "==> $doing"
}

report_failure() {
    echo "hackdeck: stopped at \"$doing\". Mend the error above and run the same command again." >&2
}

# Someone who reads that the job is done may pull the plug, which would leave new files empty.
save_to_card() {
    sync --file-system "$root/etc"
}

check_is_root() {
    [[ $(id -u) == 0 ]] || fail "this needs root: put sudo in front of the command"
}

check_system() {
    grep -qE '^VERSION_CODENAME="?(bookworm|trixie)' "$root/etc/os-release" ||
        fail "this needs Raspberry Pi OS Bookworm or Trixie"
    [[ -f $boot_config ]] || fail "$boot_config is missing, so this is not Raspberry Pi OS"
    ! grep -qsE '^hackdeck:[^:]*:[0-9]{4,}:' "$root/etc/passwd" ||
        fail "the service needs the user name hackdeck: write the card with another login name"
    [[ $(dpkg --print-architecture) == arm64 ]] ||
        fail "this needs the 64-bit Raspberry Pi OS: write that one to the card"
}

install_packages() {
    step "Installing system packages"
    apt-get update
    # dnsmasq-base gives out addresses on the hotspot. A new card may still be busy with apt.
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        -o DPkg::Lock::Timeout=300 python3-venv python3-lgpio polkitd dnsmasq-base i2c-tools \
        bluez rfkill
}

install_program() {
    step "Installing hackdeck in /opt/hackdeck"
    # lgpio has no wheel for Python 3.13, so the system's own copy must be in view.
    python3 -m venv --system-site-packages "$venv"
    venv_pip install --prefer-binary --no-cache-dir "$(dirname "$here")[mqtt,pixels]"
}

venv_pip() {
    "$venv/bin/python" -m pip "$@"
}

# Asking for the installed hackdeck too stops a game from replacing it, or anything that it needs.
install_wheel() {
    local deck
    deck=$(venv_pip list --format=freeze | grep '^hackdeck==') &&
        venv_pip install --prefer-binary --no-cache-dir "$deck" "$1"
}

# The name of the package in a wheel, or a name as typed, in one spelling.
package_of() {
    local name=${1##*/}
    [[ $name != *.whl ]] || name=${name%%-*}
    name=${name//[._]/-}
    echo "${name,,}"
}

forget_game() {
    local wheel
    for wheel in "$games"/*.whl; do
        if [[ $(package_of "$wheel") == "$1" ]]; then rm "$wheel"; fi
    done
}

install_games() {
    local wheel
    for wheel in "$games"/*.whl; do
        step "Installing the game $(package_of "$wheel")"
        install_wheel "$wheel" || skipped+=("$(package_of "$wheel")")
    done
}

add_game() {
    [[ -x $venv/bin/python ]] || fail "hackdeck is not installed yet: run this with no option first"
    [[ -e $1 ]] || fail "there is no folder or file called $1"
    step "Adding the game in $1"
    built=$(mktemp -d)
    trap 'rm -rf "$built"' EXIT
    # pip would take a bare folder name for a package to download.
    venv_pip wheel --no-deps --no-cache-dir --wheel-dir "$built" "$(readlink -f "$1")"
    local wheel=("$built"/*.whl) name
    name=$(package_of "${wheel[0]}")
    [[ $name != hackdeck ]] || fail "$1 is hackdeck itself, and not a game"
    install_wheel "${wheel[0]}"
    # pip passes over a wheel whose version is installed already, even if its code has changed.
    venv_pip install --force-reinstall --no-deps "${wheel[0]}"
    forget_game "$name"
    install -D -m 644 -t "$games" "${wheel[0]}"
    save_to_card
    systemctl restart --no-block hackdeck.service
    echo "Added $name. The deck is restarting."
}

remove_game() {
    local wheel name added=()
    name=$(package_of "$1")
    for wheel in "$games"/*.whl; do added+=("$(package_of "$wheel")"); done
    [[ " ${added[*]} " == *" $name "* ]] ||
        fail "no added game is called $1; the added games are: ${added[*]:-none}"
    step "Removing the game $name"
    if [[ -x $venv/bin/python ]]; then
        venv_pip uninstall --yes "$name"
        systemctl restart --no-block hackdeck.service
    fi
    forget_game "$name"
    save_to_card
    echo "Removed $name. Its saved games are kept, and open again if it is added again."
}

add_user() {
    step "Adding the hackdeck user"
    local group
    for group in hackdeck gpio i2c dialout bluetooth; do groupadd --force --system "$group"; done
    id hackdeck &>/dev/null ||
        useradd --system --gid hackdeck --home-dir /var/lib/hackdeck --no-create-home \
            --shell /usr/sbin/nologin hackdeck
    usermod --append --groups gpio,i2c,dialout,bluetooth hackdeck
}

install_files() {
    step "Installing the service and its rules"
    local name mode place
    while read -r name mode place; do
        install -D -m "$mode" "$here/pi/$name" "$root$place"
    done <<<"$system_files"
    [[ -e $root/etc/hackdeck/config.toml ]] ||
        install -D -m 640 "$here/pi/config.toml" "$root/etc/hackdeck/config.toml"
    # It may hold the password of an MQTT broker.
    chown root:hackdeck "$root/etc/hackdeck/config.toml"
    chmod 640 "$root/etc/hackdeck/config.toml"
    install -d -m 700 "$root/var/lib/hackdeck" "$root/var/lib/hackdeck/scenarios"
    chown -R hackdeck:hackdeck "$root/var/lib/hackdeck"
}

# A half-written config.txt can stop the Pi from booting, so it is only ever swapped whole.
rewrite_boot_config() {
    "$@" "$boot_config" >"$boot_config.new"
    sync "$boot_config.new"
    mv "$boot_config.new" "$boot_config"
    sync "$boot_config"
}

with_i2c() {
    # Lines after a filter such as [pi5] apply to that model alone.
    awk -v heading="$i2c_heading" '
        { print }
        /^[ \t]*\[/ { filtered = $0 !~ /\[all\]/ }
        END {
            if (filtered) print "[all]"
            print heading "\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000"
        }' "$1"
}

without_i2c() {
    sed "/^$i2c_heading/,+2{/^$i2c_heading/d;/^#\?dtparam=i2c_arm/d}" "$1"
}

# raspi-config turns I2C off by editing these very lines, so the heading alone proves nothing.
enable_i2c() {
    step "Turning on I2C"
    if grep -A1 "^$i2c_heading" "$boot_config" | grep -q '^dtparam=i2c_arm=on'; then return; fi
    rewrite_boot_config without_i2c
    rewrite_boot_config with_i2c
    next="Now restart the Pi, to turn on I2C:  sudo reboot"
}

start_service() {
    step "Starting the deck"
    udevadm control --reload
    udevadm trigger --subsystem-match=gpio --subsystem-match=i2c-dev --subsystem-match=tty
    systemctl daemon-reload
    systemctl enable hackdeck.service
    systemctl restart --no-block hackdeck.service
}

install_deck() {
    check_system
    next="The deck is restarting. If it stays dark, run:  hackdeck doctor"
    local name skipped=()
    install_packages
    install_program
    install_games
    add_user
    install_files
    enable_i2c
    start_service
    save_to_card
    for name in "${skipped[@]}"; do
        echo "hackdeck: the game $name failed to install, and was skipped. See its error above." >&2
    done
    echo "Installed. $next"
}

# The user stays, because it owns the saves.
uninstall_deck() {
    step "Removing hackdeck"
    local place
    if [[ -e $root/etc/systemd/system/hackdeck.service ]]; then
        systemctl disable --now hackdeck.service
    fi
    while read -r _ _ place; do rm -f "$root$place"; done <<<"$system_files"
    rm -rf "$venv"
    if grep -qs "^$i2c_heading" "$boot_config"; then rewrite_boot_config without_i2c; fi
    systemctl daemon-reload
    udevadm control --reload
    save_to_card
    echo "Removed. Saves stay in /var/lib/hackdeck, and the config and games in /etc/hackdeck."
    # Last, since it ends an SSH session that came in by the hotspot. Most decks have none.
    nmcli connection delete id hackdeck &>/dev/null || true
}

case "$#:${1:-}" in
    0:) job=install_deck ;;
    1:--uninstall) job=uninstall_deck ;;
    2:--add-game) job=add_game ;;
    2:--remove-game) job=remove_game ;;
    1:-h | 1:--help) usage; exit ;;
    *:--add-game | *:--remove-game) usage >&2; fail "$1 takes one game" ;;
    *) usage >&2; fail "unknown option: $*" ;;
esac
check_is_root
set -E
trap report_failure ERR
$job "${2:-}"
