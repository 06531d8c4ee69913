#include "drivers/explore/class_listing.h"

#include <algorithm>
#include <bit>
#include <map>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "ir-schema/base/status.h"
#include "passes/lib/jvm/byte_reader.h"
#include "re2/re2.h"

namespace dawn {
namespace {

// In the order of their opcodes. After a colon comes a letter for each operand:
//   u  an unsigned byte, or two after `wide`    b  a signed byte, or two
//   s  a signed short                           t  the type of an array
//   p  an entry of the pool, in one byte        P  the same, in two
//   j  a jump, in two bytes                     J  the same, in four
//   T  a table of jumps                         L  pairs of a key and a jump
//   -  a byte that is not shown
constexpr char kInstructions[] = R"(
nop aconst_null iconst_m1 iconst_0 iconst_1 iconst_2 iconst_3 iconst_4 iconst_5
lconst_0 lconst_1 fconst_0 fconst_1 fconst_2 dconst_0 dconst_1 bipush:b sipush:s
ldc:p ldc_w:P ldc2_w:P iload:u lload:u fload:u dload:u aload:u
iload_0 iload_1 iload_2 iload_3 lload_0 lload_1 lload_2 lload_3
fload_0 fload_1 fload_2 fload_3 dload_0 dload_1 dload_2 dload_3
aload_0 aload_1 aload_2 aload_3
iaload laload faload daload aaload baload caload saload
istore:u lstore:u fstore:u dstore:u astore:u
istore_0 istore_1 istore_2 istore_3 lstore_0 lstore_1 lstore_2 lstore_3
fstore_0 fstore_1 fstore_2 fstore_3 dstore_0 dstore_1 dstore_2 dstore_3
astore_0 astore_1 astore_2 astore_3
iastore lastore fastore dastore aastore bastore castore sastore
pop pop2 dup dup_x1 dup_x2 dup2 dup2_x1 dup2_x2 swap
iadd ladd fadd dadd isub lsub fsub dsub imul lmul fmul dmul
idiv ldiv fdiv ddiv irem lrem frem drem ineg lneg fneg dneg
ishl lshl ishr lshr iushr lushr iand land ior lor ixor lxor iinc:ub
i2l i2f i2d l2i l2f l2d f2i f2l f2d d2i d2l d2f i2b i2c i2s
lcmp fcmpl fcmpg dcmpl dcmpg ifeq:j ifne:j iflt:j ifge:j ifgt:j ifle:j
if_icmpeq:j if_icmpne:j if_icmplt:j if_icmpge:j if_icmpgt:j if_icmple:j
if_acmpeq:j if_acmpne:j goto:j jsr:j ret:u tableswitch:T lookupswitch:L
ireturn lreturn freturn dreturn areturn return
getstatic:P putstatic:P getfield:P putfield:P invokevirtual:P invokespecial:P
invokestatic:P invokeinterface:P-- invokedynamic:P-- new:P newarray:t
anewarray:P arraylength athrow checkcast:P instanceof:P monitorenter monitorexit
wide multianewarray:Pu ifnull:j ifnonnull:j goto_w:J jsr_w:J)";

// From the type whose number is 4.
constexpr const char* kArrayTypes[] = {"boolean", "char",  "float", "double",
                                       "byte",    "short", "int",   "long"};

int64_t Signed(ByteReader& reader, size_t size) {
  int unused_bits = 64 - 8 * static_cast<int>(size);
  return static_cast<int64_t>(reader.BigEndian(size) << unused_bits) >>
         unused_bits;
}

// The constant pool.
class Pool {
 public:
  explicit Pool(ByteReader& reader) : entries_(reader.BigEndian(2)) {
    for (size_t i = 1; i < entries_.size(); ++i) {
      Entry& entry = entries_[i];
      entry.tag = static_cast<Tag>(reader.BigEndian(1));
      if (entry.tag == kUtf8) {
        entry.text = reader.Take(reader.BigEndian(2));
      } else {
        entry.bits = reader.BigEndian(SizeOf(entry.tag));
      }
      if (entry.tag == kLong || entry.tag == kDouble) ++i;
    }
  }

  // No sound entry leads through more than three others.
  std::string Text(size_t index, int depth = 0) const {
    if (index >= entries_.size() || depth > 3) return "?";
    const Entry& entry = entries_[index];
    auto high = [&] { return Text(entry.bits >> 16, depth + 1); };
    auto low = [&] { return Text(entry.bits & 0xffff, depth + 1); };
    switch (entry.tag) {
      case kUtf8:
        return absl::Utf8SafeCEscape(entry.text);
      case kInteger:
        return absl::StrCat(static_cast<int32_t>(entry.bits));
      case kFloat:
        return absl::StrFormat(
            "%.9gf", std::bit_cast<float>(static_cast<uint32_t>(entry.bits)));
      case kLong:
        return absl::StrCat(static_cast<int64_t>(entry.bits));
      case kDouble:
        return absl::StrFormat("%.17g", std::bit_cast<double>(entry.bits));
      case kString:
        return absl::StrCat("\"", low(), "\"");
      case kField:
      case kMethod:
      case kInterfaceMethod:
        return absl::StrCat(high(), ".", low());
      case kNameAndType:
        return absl::StrCat(high(), absl::StartsWith(low(), "(") ? "" : ": ",
                            low());
      default:
        return low();
    }
  }

 private:
  enum Tag : uint8_t {
    kUtf8 = 1,
    kInteger = 3,
    kFloat,
    kLong,
    kDouble,
    kClass,
    kString,
    kField,
    kMethod,
    kInterfaceMethod,
    kNameAndType,
    kMethodHandle = 15,
    kMethodType
  };
  struct Entry {
    Tag tag = kUtf8;
    absl::string_view text;
    uint64_t bits = 0;
  };

  static size_t SizeOf(Tag tag) {
    if (tag == kLong || tag == kDouble) return 8;
    if (tag == kMethodHandle) return 3;
    return tag == kClass || tag == kString || tag == kMethodType ? 2 : 4;
  }

  std::vector<Entry> entries_;
};

using AttributeBytes = std::map<std::string, absl::string_view>;

AttributeBytes ReadAttributes(ByteReader& reader, const Pool& pool) {
  AttributeBytes attributes;
  for (size_t count = reader.BigEndian(2); count > 0; --count) {
    std::string name = pool.Text(reader.BigEndian(2));
    attributes[name] = reader.Take(reader.BigEndian(4));
  }
  return attributes;
}

// Reads one method's instructions, in order.
class CodeReader {
 public:
  CodeReader(absl::string_view code, const Pool& pool)
      : code_(code), reader_(code), pool_(pool) {}

  bool has_more() const { return reader_.ok() && position() < code_.size(); }
  int64_t position() const {
    return ByteReader(reader_).Take(0).data() - code_.data();
  }

  std::string Next(bool is_wide = false) {
    static const auto& all = *new std::vector<absl::string_view>(absl::StrSplit(
        kInstructions, absl::ByAnyChar(" \n"), absl::SkipEmpty()));
    start_ = position();
    size_t opcode = reader_.BigEndian(1);
    if (opcode >= all.size()) return absl::StrCat("opcode ", opcode);
    if (all[opcode] == "wide" && !is_wide) return Next(/*is_wide=*/true);
    std::pair<std::string, absl::string_view> parts =
        absl::StrSplit(all[opcode], ':');
    for (char kind : parts.second) {
      std::string operand = Operand(kind, is_wide ? 2 : 1);
      if (kind != '-') absl::StrAppend(&parts.first, " ", operand);
    }
    return parts.first;
  }

 private:
  std::string Operand(char kind, size_t size) {
    switch (kind) {
      case 'b':
        return absl::StrCat(Signed(reader_, size));
      case 's':
        return absl::StrCat(Signed(reader_, 2));
      case 't':
        return kArrayTypes[(reader_.BigEndian(1) - 4) % std::size(kArrayTypes)];
      case 'p':
      case 'P':
        return pool_.Text(reader_.BigEndian(kind == 'p' ? 1 : 2));
      case 'j':
      case 'J':
        return Target(kind == 'j' ? 2 : 4);
      case 'T':
      case 'L':
        return Cases(/*has_keys=*/kind == 'L');
      default:
        return absl::StrCat(reader_.BigEndian(size));
    }
  }

  std::string Target(size_t size) {
    return absl::StrCat(start_ + Signed(reader_, size));
  }

  std::string Cases(bool has_keys) {
    reader_.Take(3 - start_ % 4);
    std::string otherwise = Target(4);
    int64_t lowest = has_keys ? 0 : Signed(reader_, 4);
    int64_t count = Signed(reader_, 4) + (has_keys ? 0 : 1 - lowest);
    std::string text = "{";
    for (int64_t i = 0; i < count && reader_.ok(); ++i) {
      int64_t key = has_keys ? Signed(reader_, 4) : lowest + i;
      absl::StrAppend(&text, key, ": ", Target(4), ", ");
    }
    return absl::StrCat(text, "default: ", otherwise, "}");
  }

  absl::string_view code_;
  ByteReader reader_;
  const Pool& pool_;
  // Of the instruction that is being read.
  int64_t start_ = 0;
};

// The emitter starts a line at an operation, once its operands are pushed.
void GivePushesToTheirUsers(Section& method) {
  static const LazyRE2 kPush = {R"(^ *\d+: (.load|ldc|.const_|.ipush))"};
  for (size_t i = method.lines.size() - 1; i-- > 0;) {
    if (RE2::PartialMatch(method.lines[i], *kPush))
      method.places[i] = method.places[i + 1];
  }
}

void AppendCode(absl::string_view attribute, const Pool& pool,
                Section& section) {
  ByteReader reader(attribute, /*start=*/4);
  CodeReader code(reader.Take(reader.BigEndian(4)), pool);
  std::vector<std::string> handlers(reader.BigEndian(2));
  for (std::string& handler : handlers) {
    uint64_t range = reader.BigEndian(4);
    uint64_t target = reader.BigEndian(2);
    uint64_t type = reader.BigEndian(2);
    handler =
        absl::StrCat("  catch ", type == 0 ? "any" : pool.Text(type), " from ",
                     range >> 16, " to ", range & 0xffff, " at ", target);
  }
  std::map<int64_t, int> lines;
  ByteReader table(ReadAttributes(reader, pool)["LineNumberTable"]);
  for (size_t count = table.BigEndian(2); count > 0; --count) {
    int64_t start = table.BigEndian(2);
    lines[start] = table.BigEndian(2);
  }
  for (int line = Places::kNone; code.has_more();) {
    int64_t position = code.position();
    if (lines.contains(position))
      line = std::max(lines[position], Places::kNone);
    section.Add(absl::StrFormat("%5d: %s", position, code.Next()), line);
  }
  GivePushesToTheirUsers(section);
  for (const std::string& handler : handlers) section.Add(handler);
}

}  // namespace

absl::Status AppendClass(absl::string_view bytes,
                         std::vector<Section>& sections) {
  ByteReader reader(bytes, /*start=*/8);
  Pool pool(reader);
  // Only the name is wanted of the flags, the names and the interfaces.
  reader.Take(2);
  std::string class_name = pool.Text(reader.BigEndian(2));
  reader.Take(2);
  reader.Take(2 * reader.BigEndian(2));
  for (bool is_method : {false, true}) {
    for (size_t count = reader.BigEndian(2); count > 0; --count) {
      reader.Take(2);
      std::string name = pool.Text(reader.BigEndian(2));
      name =
          absl::StrCat(class_name, ".", name, pool.Text(reader.BigEndian(2)));
      AttributeBytes attributes = ReadAttributes(reader, pool);
      if (!is_method) continue;
      Section& section = sections.emplace_back(Section{name});
      section.Add("method " + name);
      AppendCode(attributes["Code"], pool, section);
    }
  }
  return reader.ok() ? absl::OkStatus() : Failure("a class file is cut short");
}

}  // namespace dawn
