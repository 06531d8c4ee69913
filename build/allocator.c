// jemalloc's settings, which it reads at the first allocation.
//   narenas     One thread does all the work.
//   thp         Huge pages save most page faults, also in a short run.
//   the others  A pass frees and allocates in bursts, so only the language
//               server lives long enough to give memory back.
const char* malloc_conf =
    "narenas:1,thp:always,dirty_decay_ms:60000,oversize_threshold:0";
