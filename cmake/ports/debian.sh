# Fetches Debian packages into a folder, from this machine's mirrors, and installs nothing.

# usage: use_apt_in FOLDER ARCHITECTURE. After it, `apt_get` keeps its lists and downloads there.
use_apt_in() {
  apt_folder=$1 apt_architecture=$2
  mkdir -p "$apt_folder/lists/partial" "$apt_folder/archives/partial"
  : >"$apt_folder/status"
  apt-get indextargets --format '$(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Identifier: Packages' |
    sort -u | sed 's/^/deb /; p; s/^deb/deb-src/' >"$apt_folder/sources.list"
  apt_get update
}

apt_get() {
  apt-get -qq -o Dir::State="$apt_folder" -o Dir::State::status="$apt_folder/status" \
    -o Dir::Cache="$apt_folder" -o Dir::Etc::SourceList="$apt_folder/sources.list" \
    -o Dir::Etc::SourceParts=- -o APT::Architecture="$apt_architecture" \
    -o APT::Architectures="$apt_architecture" -o APT::Sandbox::User="$(id -un)" "$@"
}

# usage: unpack_into ROOT DEB...
unpack_into() {
  root=$1
  shift
  for package; do dpkg-deb -x "$package" "$root"; done
  # Some links name their files from /, which would be this machine's.
  find "$root" -type l -lname '/*' ! -lname "$root/*" | while read -r link; do
    ln -sfn "$root$(readlink "$link")" "$link"
  done
}
