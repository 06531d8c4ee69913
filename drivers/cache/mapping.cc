#include "drivers/cache/mapping.h"

#include <sys/mman.h>
#include <sys/stat.h>

namespace dawn {

Mapping::Mapping(const Descriptor& file) {
  struct stat info {};
  if (fstat(file.number(), &info) != 0 || !S_ISREG(info.st_mode)) return;
  void* start = mmap(nullptr, info.st_size, PROT_READ,
                     MAP_PRIVATE | MAP_POPULATE, file.number(), 0);
  if (start != MAP_FAILED)
    bytes_ = {static_cast<const char*>(start),
              static_cast<size_t>(info.st_size)};
}

Mapping::~Mapping() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

}  // namespace dawn
