#!/bin/sh
# Checks and times the kernels on this machine's card. It needs only a driver.
#   ./run.sh [ARCH [large|small]]
set -u
cd "$(dirname "$0")" || exit

arch=${1:-$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | sed -n '1s/\(.*\)\./sm_\1/p')}
# A cubin also runs on the later cards of its generation.
[ -d "cubins/$arch" ] || arch=${arch%?}0
if [ ! -d "cubins/$arch" ]; then
  echo "there are no cubins for this card, only for: $(cd cubins && echo *)" >&2
  exit 2
fi

status=0
for road in cubins/"$arch"/*; do
  echo "== $road"
  ./gpu_kernels real "$road/gpu_kernels" || status=1
  ./operations real "$road/operations" || status=1
  ./timing real "$road/timing" "${2:-large}" || status=1
done
exit "$status"
