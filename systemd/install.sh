#!/usr/bin/env bash
# Install, upgrade or remove Dicewell on 64-bit Raspberry Pi OS, Bookworm or Trixie.
set -euo pipefail

usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [OPTION]...
Run it again to upgrade. It never touches campaigns or settings.

  --kiosk          show the big screen on the HDMI port (for Raspberry Pi OS Lite)
  --hotspot NAME   be a Wi-Fi network, in place of joining one; it prints the password
  --country CODE   for --hotspot, where none is set yet: GB, US, DE...
  --uninstall      remove all but /var/lib/dicewell
  --dry-run        say what would be done, and do nothing
  --root DIR       put the files under DIR, and only say what would be done to the system
END
}

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

here=$(cd "$(dirname "$0")" && pwd)
python=${PYTHON:-/usr/bin/python3}
root='' dry='' kiosk='' hotspot='' country='' uninstall=''
program=(CREDITS.md LICENSE README.md pyproject.toml setup.py docs dicewell display firmware_bridge rules vision)
groups=(dialout gpio i2c render spi video)
table_units=(dicewell.service dicewell-power-off.path)
trial=/run/systemd/system/dicewell-trial.service

while (($#)); do
    case $1 in
        --hotspot | --country | --root)
            [[ -n ${2:-} && $2 != --* ]] || fail "$1 needs a value"
            printf -v "${1#--}" %s "$2"
            shift
            ;;
        --kiosk) kiosk=1 ;;
        --uninstall) uninstall=1 ;;
        --dry-run) dry=1 ;;
        --help | -h) usage && exit ;;
        *) usage >&2 && fail "there is no option $1" ;;
    esac
    shift
done
[[ -z $root ]] || root=$(realpath -m "$root")
home=$root/opt/dicewell data=$root/var/lib/dicewell boot=$root/boot/firmware/config.txt

# For what changes only files under the root.
run() {
    echo "+ $*"
    [[ -n $dry ]] || "$@"
}

# For what changes the running system.
system() {
    echo "+ $*"
    [[ -n $dry$root ]] || "$@"
}

check_machine() {
    [[ -z $dry$root ]] || return 0
    ((EUID == 0)) || fail "run it with sudo"
    [[ -z $uninstall ]] || return 0
    [[ $(dpkg --print-architecture) == arm64 ]] || fail "it needs the 64-bit Raspberry Pi OS"
    grep -Eq '^VERSION_CODENAME=(bookworm|trixie)$' /etc/os-release || fail "it needs Bookworm or Trixie"
    if [[ -n $hotspot && -z $country && $(nmcli radio wifi) != enabled ]]; then
        fail "Wi-Fi is off, as it is until a country is set: add --country"
    fi
}

add_packages() {
    local packages=(curl espeak-ng i2c-tools python3-lgpio python3-numpy python3-picamera2 python3-spidev python3-venv)
    # Debian only recommends xwayland, but Bookworm's cage will not start without it.
    [[ -z $kiosk ]] || packages+=(cage chromium fonts-dejavu-core xwayland)
    # Phones get their addresses from this, and NetworkManager only recommends it.
    [[ -z $hotspot ]] || packages+=(dnsmasq-base)
    system apt-get update
    # The program that is in use shares these, and may not work with newer ones.
    system env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-upgrade --no-install-recommends "${packages[@]}"
}

add_user() {
    id "$1" &>/dev/null || system useradd --system --user-group --shell /usr/sbin/nologin "${@:2}" "$1"
}

add_users() {
    local group all
    all=$(IFS=, && echo "${groups[*]}")
    for group in "${groups[@]}"; do
        system groupadd --force --system "$group"
    done
    add_user dicewell --home-dir /var/lib/dicewell
    [[ -z $kiosk ]] || add_user dicewell-kiosk --create-home --home-dir /var/lib/dicewell-kiosk --groups render,video
    [[ ${SUDO_USER:-root} == root ]] || system usermod --append --groups "dicewell,$all" "$SUDO_USER"
    if [[ ! -d $data ]]; then
        run install -d -m 2770 "$data"
        system chown dicewell:dicewell "$data"
    fi
}

# It changes with the program, and with the Python and the numpy that the program is built for.
fingerprint() {
    cd "$here/.."
    "$python" -VV
    echo "numpy $1"
    find "${program[@]}" -name __pycache__ -prune -o -type f -exec sha256sum {} + | LC_ALL=C sort | sha256sum
}

build_program() {
    local new=$home/$1 numpy=$2
    run rm -rf "$new" "$home/source"
    run mkdir -p "$home/source"
    run cp -r "${program[@]/#/$here/../}" "$home/source"
    run "$python" -m venv --system-site-packages "$new"
    run "$new/bin/pip" install --no-cache-dir --prefer-binary "$home/source" "numpy==$numpy"
    run rm -rf "$home/source"
    [[ -n $dry ]] || (fingerprint "$numpy") >"$new/fingerprint"
}

end_trial() {
    if [[ -e $trial ]]; then
        system systemctl stop dicewell-trial.service
    fi
    system rm -rf "$trial" "$trial.d" "$data-trial"
}

# Whether this venv's program starts and answers, in the sandbox and on a copy of the data. It is left linked as `next`.
starts() {
    local status=0
    end_trial
    run ln -sfn "$1" "$home/next" &&
        system cp -a "$data" "$data-trial" &&
        system install -D -m 644 "$here/dicewell.service" "$trial" &&
        system install -D -m 644 -t "$trial.d" "$here/trial.conf" &&
        system systemctl daemon-reload &&
        system systemctl start dicewell-trial.service || status=$?
    if ((status)); then
        journalctl --unit dicewell-trial.service --lines 20 --output cat --no-pager >&2
        systemctl reset-failed dicewell-trial.service
    fi
    end_trial
    return "$status"
}

# A new program is built and tried beside the old, so that a failed upgrade leaves a table that works.
add_program() {
    local old new=venv-a numpy
    old=$(readlink "$home/venv" || true)
    [[ $old != venv-a ]] || new=venv-b
    # Picamera2 is built for the system's numpy, and fails with any other.
    numpy=$("$python" -c 'import numpy; print(numpy.__version__)' 2>/dev/null) ||
        { [[ -n $dry ]] && numpy=SYSTEM; } || fail "$python has no numpy"
    if cmp -s "$home/venv/fingerprint" <(fingerprint "$numpy") && starts "$old"; then
        echo "This program is installed already."
    else
        build_program "$new" "$numpy"
        starts "$new" || fail "the new program does not start, so it has not been put in use"
    fi
    system sync # or a power cut could leave the link, and lose what it leads to
    run mv -T "$home/next" "$home/venv"
    run install -D -m 755 "$here/dicewell" "$root/usr/local/bin/dicewell"
    run install -m 755 "$here/kiosk" "$home"
}

set_boot() {
    grep -qx "$1" "$boot" || run sed -i -e "\$a [all]\n# Dicewell\n$1" "$boot"
}

# Not through raspi-config, whose changes could not be told from the owner's when they are to be taken back.
add_buses() {
    [[ -f $boot ]] || return 0
    run install -D -m 644 -t "$root/etc/modules-load.d" "$here/dicewell-i2c.conf"
    set_boot dtparam=i2c_arm=on
    set_boot dtparam=spi=on
    set_boot dtparam=i2c_arm_baudrate=400000 # at the usual 100 kHz, a frame takes the OLED 93 ms
    # Before the Pi 5, the SPI clock follows the core's, and a ring on SPI needs it steady.
    if grep -qs 'Raspberry Pi 4' "$root/proc/device-tree/model"; then
        set_boot core_freq=500
        set_boot core_freq_min=500
    fi
}

add_units() {
    run install -D -m 644 -t "$root/etc/udev/rules.d" "$here/70-dicewell.rules"
    run install -D -m 644 -t "$root/etc/systemd/system" "$here"/*.service "$here"/*.path
    system sync
    system udevadm control --reload
    system systemctl daemon-reload
    system systemctl enable "${table_units[@]}" ${kiosk:+dicewell-kiosk.service}
    system systemctl restart "${table_units[@]}"
    system systemctl try-restart dicewell-kiosk.service
}

has_hotspot() {
    command -v nmcli >/dev/null && grep -qx dicewell-hotspot <<<"$(nmcli --get-values NAME connection show)"
}

# A change takes effect at the next boot: making it now would cut off whoever is installing over Wi-Fi.
add_hotspot() {
    local password change
    [[ -z $country ]] || system raspi-config nonint do_wifi_country "$country"
    if has_hotspot; then
        password=$(nmcli --show-secrets --escape no --get-values 802-11-wireless-security.psk \
            connection show dicewell-hotspot)
        change=(modify dicewell-hotspot)
    else
        password=$(od -An -N6 -tx1 /dev/urandom | tr -d ' ')
        change=(add type wifi con-name dicewell-hotspot wifi-sec.psk "$password")
    fi
    # The Pi's Wi-Fi chip cannot protect management frames as an access point, and phones refuse the older cipher.
    # Left to choose, NetworkManager takes channel 13 for some names, which not every country or phone allows.
    system nmcli connection "${change[@]}" connection.interface-name wlan0 802-11-wireless.ssid "$hotspot" \
        connection.autoconnect yes connection.autoconnect-priority 100 802-11-wireless.mode ap \
        802-11-wireless.band bg 802-11-wireless.channel 6 ipv4.method shared wifi-sec.key-mgmt wpa-psk \
        wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp wifi-sec.pmf disable
    echo "After the restart, join the Wi-Fi '$hotspot' with the password $password. The OLED shows the address."
}

# The browser, and the user's own systemd, outlive the kiosk's unit, and a user who has a process cannot be removed.
remove_kiosk_user() {
    local number
    number=$(id -u dicewell-kiosk)
    system systemctl stop "user-$number.slice"
    system userdel dicewell-kiosk
    system rm -rf /var/lib/dicewell-kiosk
}

remove() {
    local unit units=$root/etc/systemd/system
    for unit in dicewell-kiosk.service "${table_units[@]}"; do
        [[ ! -e $units/$unit ]] || system systemctl disable --now "$unit"
    done
    if id dicewell-kiosk &>/dev/null; then
        remove_kiosk_user
    fi
    end_trial
    run rm -rf "$home" "$root/usr/local/bin/dicewell" "$root/etc/udev/rules.d/70-dicewell.rules" \
        "$root/etc/modules-load.d/dicewell-i2c.conf" \
        "$units"/dicewell{,-kiosk,-power-off}.service "$units/dicewell-power-off.path"
    [[ ! -f $boot ]] || run sed -i -e '/^\[all\]$/{N;/\n# Dicewell$/{N;d;};P;D;}' "$boot"
    system systemctl daemon-reload
    echo "Dicewell is removed. Campaigns and settings are still in /var/lib/dicewell, which the user dicewell owns."
    # This comes last, since it cuts off whoever is working over the hotspot.
    if has_hotspot; then
        system nmcli connection delete dicewell-hotspot
    fi
}

umask 022
check_machine
if [[ -n $uninstall ]]; then
    remove
else
    add_packages
    add_users
    add_program
    add_buses
    add_units
    [[ -z $hotspot ]] || add_hotspot
    echo "Dicewell is installed. After a first install, restart the Pi; then 'dicewell doctor' checks it."
fi
system sync
[[ -z $dry ]] || echo "That was a dry run: nothing was changed."
