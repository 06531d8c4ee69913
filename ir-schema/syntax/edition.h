// The editions of the language. Each is one row of the table in edition.cc.
// Other code asks what an edition has, and never which edition it is.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "absl/strings/string_view.h"

namespace dawn {

// The number of a row.
enum class Edition : uint8_t {};

inline constexpr Edition kDefaultEdition{1};

// The ways in which an edition may depart from the default one.
enum class Feature {
  // `"$name"` interpolates.
  kShortInterpolation,
  // A `|` that starts a line continues a bitwise or, so no pattern opens with
  // one.
  kLeadingBarIsOperator,
  // A trait cannot give its associated effect a default.
  kNoDefaultEffects,
  // An import need not be used.
  kUnusedImports,
  // `Len`, `Loc`, `pure` and the names of the operators' traits can be
  // declared.
  kFewerReservedNames,
  // A constant cannot have the name of a type.
  kConstantsClashWithTypes,
  // A function value or an operation takes any number of parameters.
  kUnlimitedArity,
  // A sum's constructor may take braces, and a record's pattern parentheses.
  kEitherBrackets,
  // An integer literal is an `Int` even where a `Float` is expected.
  kIntegerLiteralsStayInt,
  // An opaque type has all the impls of its target, but for the operators.
  kOpaqueInheritsImpls,
  // A closure uses the handlers of the place where it is made.
  kClosuresKeepHandlers,
  // `!io` allows any effect variable, in a function type as in a signature.
  kIoCoversVariables,
  // The panic of a failed `!` has a line, and no column.
  kUnwrapWithoutColumn,
  // A derived `Show` prints `P { x = 1 }`.
  kShowWithEquals,
  // Brackets in a doc comment need not be a link.
  kUncheckedDocLinks,
  // `fmt` places a comment by the code before it, does not indent after a last
  // `:` or `|`, and pads `.{ }` outside a `use`.
  kSimpleLayout,
  // `fmt` breaks a long line before each link of its chain of calls.
  kFoldsChains,
};

bool Has(Edition edition, Feature feature);

// The start of the names of the modules whose declarations take the place of
// their namesakes in std. Empty when there are none.
absl::string_view StdOverlayOf(Edition edition);

// A row of std_table.h.
enum class Std : uint8_t;

// An operation of std that a handler need not answer.
struct OptionalOperation {
  Std operation;
  // The function, with no parameters, that answers in its place.
  Std fallback;
};

std::span<const OptionalOperation> OptionalOperationsOf(Edition edition);

// Oldest first.
std::span<const Edition> AllEditions();
const char* EditionName(Edition edition);
std::optional<Edition> EditionNamed(absl::string_view name);

// For messages: "0.67, 0.98 or 0.102", with `quote` around each name.
std::string ListEditions(absl::string_view conjunction,
                         absl::string_view quote = "");
// For messages: the name of the newest edition that has the feature.
const char* EditionWith(Feature feature);
// For messages: "`--edition 0.67`", for that edition.
std::string EditionFlagFor(Feature feature);

}  // namespace dawn
