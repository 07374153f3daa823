#!/bin/bash
# Builds the guest from Debian's packages, and leaves its disk, kernel and initrd in a folder.
# Usage: build.sh FOLDER PYTHON
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
out=$1
python=$2
root=$out/root

# These only slow the boot, or would wake in the middle of a test.
masked=(
    e2scrub_reap.service getty.target timers.target modprobe@.service systemd-binfmt.service
    dev-hugepages.mount dev-mqueue.mount sys-kernel-debug.mount sys-kernel-tracing.mount
)

make_root() {
    # shellcheck disable=SC2016
    INITRD=No mmdebstrap --variant=apt --architectures=amd64 \
        --include="$(grep -v '^#' "$here/packages.txt" | xargs)" \
        --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
        --customize-hook='chroot "$1" sh -c "cd /usr/src && apt-get download linux-source-6.1"' \
        bookworm "$root"
    kernel=$(ls "$root/lib/modules")
}

# Debian's kernel is built without gpio-sim and the interrupts that it needs.
make_modules() {
    local source=$root/usr/src/board
    mkdir -p "$source"
    dpkg-deb --fsys-tarfile "$root"/usr/src/linux-source-*.deb |
        tar -xO ./usr/src/linux-source-6.1.tar.xz | xz -d -T0 |
        tar -x -C "$source" --transform 's#.*/##' \
            linux-source-6.1/{drivers/gpio/gpio-sim.c,drivers/gpio/gpiolib.h,kernel/irq/irq_sim.c}
    rm "$root"/usr/src/linux-source-*.deb
    # A module may not call irq_to_desc.
    sed -i 's/irq_to_desc(irqnum)/irq_data_to_desc(irq_get_irq_data(irqnum))/' "$source/irq_sim.c"
    cp "$here/board.c" "$here/Kbuild" "$source"
    chroot "$root" make -s -C "/lib/modules/$kernel/build" M=/usr/src/board modules
    install -D -t "$root/lib/modules/$kernel/extra" "$source"/*.ko
    chroot "$root" depmod "$kernel"
}

# Emulation takes 20 s to unpack Debian's kernel and 4 s to run its initrd, so neither is used as is.
make_boot_files() {
    local packed=$root/boot/vmlinuz-$kernel initrd=$out/initrd-files start module
    start=$(LC_ALL=C grep -abo -m 1 $'\xfd7zXZ' "$packed" | cut -d : -f 1 | sed -n 1p)
    xz -d --single-stream < <(tail -c "+$((start + 1))" "$packed") >"$out/kernel"

    mkdir -p "$initrd"/{bin,config,dev,disk,modules}
    cp "$here/init" "$initrd"
    cp "$root/bin/busybox" "$initrd/bin"
    chroot "$root" modprobe --set-version="$kernel" --show-depends --all \
        crc32c_generic virtio_pci virtio_blk virtio-rng ext4 board pins |
        awk '$1 == "insmod" && !/crc32c-intel/ && !seen[$2]++ { print $2 }' |
        while read -r module; do
            cp "$root$module" "$initrd/modules"
            basename "$module"
        done >"$initrd/modules/order"
    (cd "$initrd" && find . | bin/busybox cpio -o -H newc) >"$out/initrd"
    rm -r "$initrd"
}

# Debian has no python3-lgpio, so PyPI's wheel is packed under that name, in a local repository.
make_repository() {
    local package=$out/python3-lgpio repository=$root/srv/apt
    mkdir -p "$package/DEBIAN" "$repository"
    "$python" -m pip install --quiet --only-binary=:all: --python-version=3.11 \
        --platform=manylinux_2_34_x86_64 --target="$package/usr/lib/python3/dist-packages" \
        lgpio==0.2.2.0
    printf '%s\n' 'Package: python3-lgpio' 'Version: 0.2.2' 'Architecture: amd64' \
        'Maintainer: hackdeck' 'Description: lgpio from PyPI' >"$package/DEBIAN/control"
    dpkg-deb --build "$package" "$repository/lgpio.deb"
    {
        cat "$package/DEBIAN/control"
        echo "Filename: ./lgpio.deb"
        echo "Size: $(stat -c %s "$repository/lgpio.deb")"
        echo "SHA256: $(sha256sum <"$repository/lgpio.deb" | cut -d ' ' -f 1)"
    } >"$repository/Packages"
    rm -r "$package"
    echo 'deb [trusted=yes] file:/srv/apt ./' >"$root/etc/apt/sources.list"
}

make_disk() {
    cp -r "$here/files/." "$root"
    chroot "$root" systemctl enable agent.service
    chroot "$root" systemctl mask "${masked[@]}"
    mkfs.ext4 -q -F -E lazy_itable_init=0 -d "$root" "$out/disk" 3G
}

[[ $(id -u) == 0 ]] || { echo "Building the guest needs root." >&2; exit 1; }
mkdir -p "$out"
make_root
make_modules
make_boot_files
make_repository
make_disk
rm -rf --one-file-system "$root"
