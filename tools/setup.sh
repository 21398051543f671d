# shellcheck shell=bash
# What tools/run, tools/test and .ci/run share: getting the packages, configuring and building.
# All of it writes to standard error and leaves standard input unread.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
# Holds the libraries that could not be installed for the whole machine.
unpacked=$build/packages
apt_options=()

say() { printf 'numgrove: %s\n' "$*" >&2; }
fail() { say "$@"; exit 2; }
have() { command -v "$1" >/dev/null; }

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

can_install() {
  ((EUID == 0)) && return
  have sudo || return
  sudo -n true 2>/dev/null && return
  # Only someone at a terminal can answer sudo's question.
  [[ -t 2 ]] && say "sudo is needed to install packages" && sudo -v
}

apt_as_root() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@")
  if ((EUID == 0)); then "${command[@]}"; else sudo "${command[@]}"; fi >&2
}

# Without root's rights, apt keeps its lists under build/. One broken source need not stop us.
update_package_lists() {
  [[ -z ${lists_are_fresh-} ]] || return 0
  lists_are_fresh=yes
  say "updating the package lists"
  if can_install; then
    apt_as_root update || true
  else
    mkdir -p "$unpacked/apt/lists/partial"
    apt_options=(-o "Dir::State::Lists=$unpacked/apt/lists" -o "Dir::Cache=$unpacked/apt")
    apt-get -qq "${apt_options[@]}" update >&2 2>/dev/null || true
  fi
}

install_packages() {
  can_install || return
  update_package_lists
  say "installing $*"
  apt_as_root install --yes --no-remove --no-install-recommends "$@"
}

# Takes PROGRAM:PACKAGE pairs.
need_programs() {
  local pair missing=()
  for pair; do have "${pair%%:*}" || missing+=("${pair#*:}"); done
  ((${#missing[@]})) || return 0
  have apt-get || fail "please install ${missing[*]}, and run this again"
  install_packages "${missing[@]}" ||
    fail "cannot install ${missing[*]}; as root, run: apt-get install ${missing[*]}"
}

# Boost's packages carry its version in their names, and a release's usual one may be too old.
boost_package() {
  local version versions
  versions=$(apt-cache "${apt_options[@]}" search --names-only '^libboost-json1\.[0-9]+-dev$' |
    sed -E 's/^libboost-json1\.([0-9]+)-dev.*/\1/' | sort -rn | awk '$1 >= 81')
  [[ -n $versions ]] || return
  for version in $versions; do
    is_installed "libboost1.$version-dev" && versions=$version
  done
  echo "libboost-json1.${versions%%$'\n'*}-dev"
}

# Puts libraries under build/, where they need no rights and displace no other version.
unpack_packages() (
  say "unpacking $* into $unpacked"
  mkdir -p "$unpacked" && cd "$unpacked" || exit
  # A library's CMake package looks for its shared objects beside it, so they come along.
  mapfile -t parts < <(apt-cache "${apt_options[@]}" depends --recurse --important "$@" |
    grep -E '^lib(boost|catch|csv|fmt|toml)')
  apt-get -qq "${apt_options[@]}" -o APT::Sandbox::User=root download "$@" "${parts[@]}" >&2 || exit
  for archive in *.deb; do dpkg-deb --extract "$archive" . && rm "$archive" || exit; done
)

# The oldest Debian and Ubuntu with such a Boost are 12 and 24.04.
explain_libraries() {
  say "these are needed: a C++20 compiler, CMake 3.22, Boost 1.81 or later with Boost.JSON, fmt,"
  fail "range-v3, CLI11, toml++, libcsv, Kainjow Mustache and Catch2; see docs/building.md"
}

get_libraries() {
  local boost package missing=() harmless=() displacing=()
  update_package_lists
  boost=$(boost_package) || return
  for package in "$boost" libfmt-dev librange-v3-dev libcli11-dev libtomlplusplus-dev libcsv-dev \
    libkainjow-mustache-dev catch2; do
    is_installed "$package" || missing+=("$package")
  done
  for package in "${missing[@]}"; do
    if apt-get "${apt_options[@]}" install --simulate --no-remove "$package" &>/dev/null; then
      harmless+=("$package")
    else
      say "installing $package would remove another package"
      displacing+=("$package")
    fi
  done
  if ((${#harmless[@]})); then install_packages "${harmless[@]}" || displacing+=("${harmless[@]}"); fi
  if ((${#displacing[@]})); then unpack_packages "${displacing[@]}"; fi
}

try_to_configure() {
  local folder=$1
  shift
  mkdir -p "$folder"
  cmake -S "$root" -B "$folder" -G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_PREFIX_PATH="$unpacked/usr" \
    "$@" &>"$folder/configure.log" && return
  rm -f "$folder/CMakeCache.txt"
  return 1
}

# Takes a build folder and options for CMake. A folder that is ready keeps the options that it has.
configure() {
  local folder=$1
  [[ -f $folder/CMakeCache.txt && (-f $folder/build.ninja || -f $folder/Makefile) ]] && return
  need_programs "${CXX:-c++}:g++" cmake:cmake ninja:ninja-build
  say "configuring $folder"
  # What is left of a failed attempt may name another generator.
  rm -f "$folder/CMakeCache.txt"
  # CMake is the judge of what is missing, so libraries from anywhere else count too.
  try_to_configure "$@" && return
  have apt-get && get_libraries && try_to_configure "$@" && return
  cat "$folder/configure.log" >&2
  explain_libraries
}

# Takes a build folder and a target. Says nothing if there is nothing to do.
compile() {
  cmake --build "$1" --target "$2" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(cores)}" |
    { grep --line-buffered -Ev 'Re-checking globbed|no work to do|Built target' || true; } >&2
}

cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# Makes a target of build/ current. Both ends of a pipe may ask at once, so they take turns.
prepare() {
  mkdir -p "$build" || fail "cannot write to $root; copy it to a folder of your own"
  (
    if have flock; then flock 9; fi
    configure "$build"
    compile "$build" "$1" || fail "the build failed"
  ) </dev/null 9>"$build/lock"
}

# Takes a build folder and options for CTest, which itself hides what a passing test has skipped.
run_tests() {
  local folder=$1 status=0
  shift
  ctest --test-dir "$folder" --parallel "$(cores)" --output-on-failure --no-tests=error "$@" ||
    status=$?
  grep -o 'Skipped: .*' "$folder/Testing/Temporary/LastTest.log" | sort -u || true
  return $status
}
