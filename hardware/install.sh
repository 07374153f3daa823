#!/bin/bash
# Installs hackdeck as a service on Raspberry Pi OS. Run it again to upgrade or repair.
set -euo pipefail
umask 022

here=$(cd "$(dirname "$(readlink -f "$0")")" && pwd)
# Only the tests set this: it moves the files, and they stand in for the system's commands.
root=${HACKDECK_TEST_ROOT:-}
venv=$root/opt/hackdeck
boot_config=$root/boot/firmware/config.txt
i2c_heading='# hackdeck: I2C at 400 kHz'

# A file in pi/, its mode, and where it goes.
system_files='hackdeck.service 644 /etc/systemd/system/hackdeck.service
udev.rules 644 /etc/udev/rules.d/70-hackdeck.rules
polkit.rules 644 /etc/polkit-1/rules.d/50-hackdeck.rules
modules.conf 644 /etc/modules-load.d/hackdeck.conf
hackdeck.sh 755 /usr/local/bin/hackdeck'

usage() {
    echo "Usage: sudo $0               install or upgrade"
    echo "       sudo $0 --uninstall   remove, keeping saved games and the config file"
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
        -o DPkg::Lock::Timeout=300 python3-venv python3-lgpio polkitd dnsmasq-base i2c-tools
}

install_program() {
    step "Installing hackdeck in /opt/hackdeck"
    # lgpio has no wheel for Python 3.13, so the system's own copy must be in view.
    python3 -m venv --system-site-packages "$venv"
    "$venv/bin/python" -m pip install --prefer-binary --no-cache-dir "$(dirname "$here")"
}

add_user() {
    step "Adding the hackdeck user"
    local group
    for group in hackdeck gpio i2c dialout; do groupadd --force --system "$group"; done
    id hackdeck &>/dev/null ||
        useradd --system --gid hackdeck --home-dir /var/lib/hackdeck --no-create-home \
            --shell /usr/sbin/nologin hackdeck
    usermod --append --groups gpio,i2c,dialout hackdeck
}

install_files() {
    step "Installing the service and its rules"
    local name mode place
    while read -r name mode place; do
        install -D -m "$mode" "$here/pi/$name" "$root$place"
    done <<<"$system_files"
    [[ -e $root/etc/hackdeck/config.toml ]] ||
        install -D -m 644 "$here/pi/config.toml" "$root/etc/hackdeck/config.toml"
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
    install_packages
    install_program
    add_user
    install_files
    enable_i2c
    start_service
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
    echo "Removed. Saved games stay in /var/lib/hackdeck, and the config in /etc/hackdeck."
    # Last, since it ends an SSH session that came in by the hotspot. Most decks have none.
    nmcli connection delete id hackdeck &>/dev/null || true
}

case "$*" in
    "") job=install_deck ;;
    --uninstall) job=uninstall_deck ;;
    -h | --help) usage; exit ;;
    *) usage >&2; fail "unknown option: $*" ;;
esac
check_is_root
set -E
trap report_failure ERR
$job
