# shellcheck shell=bash

has_nginx() { has nginx || [[ -x /usr/sbin/nginx ]]; }

# The tests and benchmarks start nginx and MinIO themselves, on loopback. Debian has no S3 server, so MinIO comes from
# conda-forge into the checkout. Without micromamba, the tests that need it say that they were skipped.
need_servers() {
  need nginx-light has_nginx
  need openssl has openssl
  local prefix
  prefix=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../target/servers
  if ! has minio && [[ ! -x $prefix/bin/minio ]] && has micromamba; then
    echo "Installing MinIO from conda-forge into target/servers" >&2
    micromamba create -qy -p "$(readlink -m "$prefix")" -c conda-forge minio-server >&2 ||
      echo "MinIO could not be installed." >&2
  fi
}
