#!/usr/bin/env bash
# Builds a release into dist: an archive for each system, an image for each Linux, the chart and
# checksums. The version is the chart's. `make release` puts helm on PATH.
#
#   release.sh CA_CERTIFICATES [OS/ARCH...]
set -euo pipefail
cd "$(dirname "$0")/.."

certificates=$1
shift
[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
version=$(sed -n 's/^version: //p' deploy/chart/Chart.yaml)
export CGO_ENABLED=0

rm -rf dist
for platform; do
	os=${platform%/*} arch=${platform#*/}
	name=saltgate-$version-$os-$arch
	echo "building $name"
	# buildvcs=true fails where git can't name the commit, and the default would leave it out.
	GOOS=$os GOARCH=$arch go build -trimpath -buildvcs=true -ldflags "-s -w -X saltgate/internal/cli.releaseVersion=$version" -o "dist/$name/saltgate" ./cmd/saltgate
	cp -R LICENSE README.md SECURITY.md CONTRIBUTING.md docs deploy/saltgate.service deploy/nginx.conf "dist/$name"
	COPYFILE_DISABLE=1 tar -czf "dist/$name.tar.gz" -C dist "$name"
	if [ "$os" = linux ]; then
		go run -trimpath ./deploy/image -name "saltgate:$version" -binary "dist/$name/saltgate" -certificates "$certificates" -out "dist/saltgate-image-$version-$arch.tar"
	fi
	rm -r "dist/$name"
done
helm package deploy/chart --app-version "$version" --destination dist

cd dist
if command -v sha256sum >/dev/null; then
	sha256sum saltgate-* >SHA256SUMS
else
	shasum -a 256 saltgate-* >SHA256SUMS
fi
