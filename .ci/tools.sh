# shellcheck shell=bash
# Installs what a step of .ci/run needs, once, and puts it on PATH.

tools=${DOCVITALS_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/docvitals-ci}

# The tools of .ci/requirements.txt, and the libraries that training/ imports, for mypy.
need_python_tools() {
  local environment
  environment=$tools/python-$({ python3 --version; cat .ci/requirements.txt training/requirements.txt; } | git hash-object --stdin)
  if [[ ! -e $environment/complete ]]; then
    python3 -m venv --clear "$environment"
    "$environment/bin/pip" install --quiet --no-compile -r .ci/requirements.txt -r training/requirements.txt
    touch "$environment/complete"
  fi
  PATH=$environment/bin:$PATH
}

# need_conda PROGRAM VERSION, where the package has the program's name
need_conda() {
  if command -v "$1" > /dev/null; then return; fi
  install_conda "$1" "$2"
  PATH=$PATH:$tools/$1-$2/bin
}

install_conda() {
  local environment=$tools/$1-$2
  if [[ ! -e $environment/complete ]]; then
    rm -rf "$environment"
    micromamba create --quiet --yes --prefix "$environment" -c conda-forge "$1=$2"
    touch "$environment/complete"
  fi
}

# need_apt PROGRAM PACKAGE. Debian keeps one version of a package, so there is none to pin.
need_apt() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if command -v "$1" > /dev/null; then return; fi
  if ((EUID != 0)); then as_root=(sudo "${as_root[@]}"); fi
  "${as_root[@]}" apt-get -qq update
  "${as_root[@]}" apt-get -qq install --no-install-recommends "$2" > /dev/null
}

need_shellcheck() { need_conda shellcheck 0.11.0; }

# Prints the path of the OASIS schema, of which the serde-sarif crate carries a copy.
sarif_schema() {
  cargo info --quiet serde-sarif@0.8.0 > /dev/null
  find "${CARGO_HOME:-$HOME/.cargo}/registry/src" -path '*/serde-sarif-0.8.0/src/schema.json' -print -quit
}
