// Reads and writes the framing of stream.proto, one record at a time.
#pragma once

#include <cstdio>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ir-schema/base/diagnostic.h"
#include "ir-schema/base/status.h"
#include "ir-schema/pipeline/pipeline.h"
#include "ir-schema/stream/record.h"

namespace google::protobuf::io {
class ZeroCopyInputStream;
}

namespace dawn {

inline constexpr int kFormatVersion = 2;

struct Header {
  // The last of the project's passes that has run.
  Stage stage = Stage::kLoad;
  std::vector<std::string> guarantees;

  // This header, once `next` has run too.
  Header After(Stage next) const;
};

// A whole stream in memory.
struct Stream {
  Header header;
  std::vector<Record> records;
};

struct ArtifactFile {
  std::string name;
  std::string content;
};

// Gives records of the current format, whichever format it reads.
class StreamReader {
 public:
  explicit StreamReader(std::FILE* file);
  explicit StreamReader(absl::string_view bytes);
  ~StreamReader();

  // Comes first. Fails for a foreign file or a newer format.
  absl::StatusOr<Header> ReadHeader();
  // Gives nothing at the end mark, and fails for a cut stream.
  absl::StatusOr<std::optional<Record>> Next();

 private:
  absl::StatusOr<Record> ReadRecord();

  std::unique_ptr<google::protobuf::io::ZeroCopyInputStream> input_;
  Stage stage_ = Stage::kLoad;
  bool is_format_1_ = false;
  std::deque<Record> migrated_;
};

absl::StatusOr<Stream> ReadStream(std::FILE* file);
absl::StatusOr<Stream> ReadStreamFile(const std::string& path);
absl::StatusOr<Stream> ParseStream(const std::string& bytes);

// The bytes of a stream are these three, in this order.
std::string FrameHeader(const Header& header);
std::string FrameRecord(const Record& record);
std::string FrameEnd();

std::string BytesOf(const Stream& stream);
// As one `Record` message, without the length that a stream puts before it.
std::string MessageOf(const Record& record);

Record Encode(const Header& header);
Record Encode(const Diagnostic& diagnostic);
Record Encode(const ArtifactFile& file);
absl::StatusOr<Diagnostic> DecodeDiagnostic(const Record& record);
absl::StatusOr<ArtifactFile> DecodeFile(const Record& record);

}  // namespace dawn
