#!/bin/sh
# Checks and times the kernels on this machine's first card. It needs only a driver, and
# where python3 has PyTorch it also times the peers.
#   ./run.sh [ARCH [large|small]]
set -u
cd "$(dirname "$0")" || exit

arch=${1:-$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | sed -n '1s/\(.*\)\./sm_\1/p')}
if [ ! -d "kernels/$arch" ]; then
  echo "there are no cubins for $arch, only for: $(cd kernels && echo *)" >&2
  exit 2
fi
# What runs is what was packed, whatever tools this machine has.
export DAWN_KERNEL_CACHE="$PWD/kernels" DAWN_TILEIRAS=/absent/tileiras CUDA_DEVICE_ORDER=PCI_BUS_ID

status=0
for program in gpu_kernels operations library transformer; do
  [ -x "$program" ] || continue
  echo "== $program, through Tile IR"
  "./$program" card || status=1
  [ -d "cuda/$arch/$program" ] || continue
  echo "== $program, through CUDA C++"
  "./$program" real "cuda/$arch/$program" || status=1
done

[ -x timing ] || exit "$status"
echo "== timing"
times=$(./timing "${2:-large}" card) || status=1
echo "$times"
if python3 -c 'import torch; assert torch.cuda.is_available()' 2>/dev/null; then
  echo "== beside the peers"
  echo "$times" | python3 peers.py "kernels/$arch" || status=1
else
  echo "the peers are not timed: python3 has no PyTorch that finds a card"
fi
exit "$status"
