// The stubs of engine.dawn: one exchange through libcurl, which decides nothing
// about proxies or redirects.
#include <curl/curl.h>
#include <stdlib.h>

#include "dawn_ffi.h"
DAWN_FFI_REQUIRE(1);

// As they arrive. The package's own limit is lower, and counts them tidied.
enum { kMostHeaderBytes = 96 << 10 };

typedef struct {
  char* data;
  size_t size;
  size_t capacity;
} buffer;

typedef struct {
  long status;
  buffer headers;
  buffer body;
  size_t header_bytes;
  size_t most_body_bytes;
  bool is_among_headers;
  bool has_large_headers;
  bool has_large_body;
} answer;

static void* or_panic(void* memory) {
  if (memory == NULL) dawn_ffi_panic("out of memory");
  return memory;
}

static void append(buffer* to, const char* data, size_t size) {
  if (to->size + size >= to->capacity) {
    to->capacity = 2 * to->size + size + 1;
    to->data = or_panic(realloc(to->data, to->capacity));
  }
  memcpy(to->data + to->size, data, size);
  to->size += size;
}

static void append_text(buffer* to, const char* text) {
  append(to, text, strlen(text));
}

static void free_answer(void* pointer) {
  answer* it = pointer;
  free(it->headers.data);
  free(it->body.data);
  free(it);
}

static size_t take_body(char* data, size_t size, size_t count, void* pointer) {
  answer* it = pointer;
  it->has_large_body = size * count > it->most_body_bytes - it->body.size;
  if (it->has_large_body) return CURL_WRITEFUNC_ERROR;
  append(&it->body, data, size * count);
  return size * count;
}

static size_t note_header(const char* data, size_t size, size_t count,
                          void* pointer) {
  answer* it = pointer;
  if (size * count > 5 && memcmp(data, "HTTP/", 5) == 0) {
    if (data[5] != '1') return CURL_WRITEFUNC_ERROR;
    it->is_among_headers = true;
  }
  if (size * count > 0 && (data[0] == '\r' || data[0] == '\n'))
    it->is_among_headers = false;
  it->header_bytes += size * count;
  it->has_large_headers = it->header_bytes > kMostHeaderBytes;
  return it->has_large_headers ? CURL_WRITEFUNC_ERROR : size * count;
}

// To libcurl, `Name:` leaves a header out, and `Name;` sends it empty.
static struct curl_slist* list_of(const char* lines) {
  struct curl_slist* list = NULL;
  for (const char* end; (end = strchr(lines, '\n')) != NULL; lines = end + 1) {
    buffer line = {0};
    append(&line, lines, (size_t)(end - lines));
    if (strchr(lines, ':') + 1 == end) line.data[line.size - 1] = ';';
    line.data[line.size] = '\0';
    list = or_panic(curl_slist_append(list, line.data));
    free(line.data);
  }
  const char* unasked[] = {"Accept:", "Content-Type:", "Expect:"};
  for (size_t i = 0; i < sizeof unasked / sizeof *unasked; ++i)
    list = or_panic(curl_slist_append(list, unasked[i]));
  return list;
}

static bool is_among(const char* word, const char* const* words) {
  while (*words != NULL && strcmp(*words, word) != 0) ++words;
  return *words != NULL;
}

static void set_method(CURL* curl, const char* method, dawn_bytes* body) {
  static const char* const kWithBody[] = {"POST", "PUT", "PATCH", NULL};
  static const char* const kIdempotent[] = {"GET", "HEAD", "PUT", "DELETE",
                                            NULL};
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method);
  curl_easy_setopt(curl, CURLOPT_NOBODY, (long)(strcmp(method, "HEAD") == 0));
  if (dawn_ffi_bytes_len(body) > 0 || is_among(method, kWithBody)) {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE,
                     (curl_off_t)dawn_ffi_bytes_len(body));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, dawn_ffi_bytes_data(body));
  }
  // When a kept connection closes with no answer, libcurl sends any request a
  // second time.
  curl_easy_setopt(curl, CURLOPT_FRESH_CONNECT,
                   (long)!is_among(method, kIdempotent));
}

static const char* fault_of(CURL* curl, CURLcode code, const answer* it) {
  long tunnel_status = 0;
  curl_easy_getinfo(curl, CURLINFO_HTTP_CONNECTCODE, &tunnel_status);
  if (it->has_large_headers) return "large_headers";
  if (it->has_large_body) return "large_body";
  if (tunnel_status >= 300) return "tunnel";
  switch (code) {
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
      return "resolve";
    case CURLE_COULDNT_CONNECT:
      return "connect";
    case CURLE_OPERATION_TIMEDOUT:
      return "timeout";
    case CURLE_PEER_FAILED_VERIFICATION:
      return "certificate";
    case CURLE_SSL_CACERT_BADFILE:
      return "authorities";
    case CURLE_SSL_CONNECT_ERROR:
      return "tls";
    // It says that of one header line past its own limit.
    case CURLE_OUT_OF_MEMORY:
      return "large_headers";
    default:
      return "protocol";
  }
}

static void copy_head(CURL* curl, answer* it) {
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &it->status);
  for (struct curl_header* header = NULL;
       (header = curl_easy_nextheader(curl, CURLH_HEADER, -1, header));) {
    append_text(&it->headers, header->name);
    append_text(&it->headers, ":");
    append_text(&it->headers, header->value);
    append_text(&it->headers, "\n");
  }
}

dawn_handle* DAWN_EXTERN(http_new_client)(void) {
  return dawn_ffi_hold(or_panic(curl_easy_init()), curl_easy_cleanup);
}

dawn_adt* DAWN_EXTERN(http_exchange)(dawn_handle* client, dawn_str* method,
                                     dawn_str* url, dawn_str* headers,
                                     dawn_bytes* body, dawn_str* proxy,
                                     dawn_str* proxy_login, dawn_str* ca_file,
                                     int64_t timeout_ms, int64_t max_bytes) {
  CURL* curl = dawn_ffi_pointer(client);
  answer* it = or_panic(calloc(1, sizeof *it));
  it->most_body_bytes = (size_t)max_bytes;
  curl_easy_setopt(curl, CURLOPT_URL, dawn_ffi_str_data(url));
  curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
  curl_easy_setopt(curl, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
  curl_easy_setopt(curl, CURLOPT_SSLVERSION, (long)CURL_SSLVERSION_TLSv1_2);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)timeout_ms);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, it);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, note_header);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, it);
  set_method(curl, dawn_ffi_str_data(method), body);
  if (dawn_ffi_str_len(ca_file) > 0) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, dawn_ffi_str_data(ca_file));
    curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
  }
  // Set even when empty, which keeps libcurl from reading the environment.
  curl_easy_setopt(curl, CURLOPT_PROXY, dawn_ffi_str_data(proxy));
  curl_easy_setopt(curl, CURLOPT_NOPROXY, "");

  struct curl_slist* for_server = list_of(dawn_ffi_str_data(headers));
  struct curl_slist* for_proxy = list_of(dawn_ffi_str_data(proxy_login));
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, for_server);
  curl_easy_setopt(curl, CURLOPT_PROXYHEADER, for_proxy);
  CURLcode code = curl_easy_perform(curl);
  // libcurl would take a response that ends among its headers.
  if (code == CURLE_OK && it->is_among_headers) code = CURLE_PARTIAL_FILE;
  const char* fault = code == CURLE_OK ? NULL : fault_of(curl, code, it);
  if (fault == NULL) copy_head(curl, it);
  // The connections stay.
  curl_easy_reset(curl);
  curl_slist_free_all(for_server);
  curl_slist_free_all(for_proxy);
  if (fault == NULL) return dawn_ffi_ok(dawn_ffi_hold(it, free_answer));
  free_answer(it);
  return dawn_ffi_err(fault, "");
}

static dawn_bytes* copy_of(buffer from) {
  return dawn_ffi_bytes_copy(from.size > 0 ? from.data : "",
                             (int64_t)from.size);
}

int64_t DAWN_EXTERN(http_status)(dawn_handle* handle) {
  return ((answer*)dawn_ffi_pointer(handle))->status;
}

dawn_bytes* DAWN_EXTERN(http_headers)(dawn_handle* handle) {
  return copy_of(((answer*)dawn_ffi_pointer(handle))->headers);
}

dawn_bytes* DAWN_EXTERN(http_body)(dawn_handle* handle) {
  return copy_of(((answer*)dawn_ffi_pointer(handle))->body);
}
