#include "passes/desugar/converter.h"

#include "passes/lib/typed/std_types.h"

namespace dawn {
namespace {

// The atoms for which a call passes handlers.
Row EvidenceOf(Row row) {
  row.io = false;
  return row;
}

Type Endomorphism(Type type) { return FunctionType({type}, type); }

}  // namespace

const Conversion* Converter::Compose(Type type, bool hides_handlers,
                                     PartPlanner part) {
  Conversion conversion{type, hides_handlers};
  bool is_needed = hides_handlers;
  for (size_t i = 0; i < type->arguments.size(); ++i) {
    Variance use = variances_.Of(type, i);
    conversion.outgoing.push_back(use.holds || use.gives ? part(i, false, use)
                                                         : nullptr);
    conversion.incoming.push_back(use.takes ? part(i, true, use) : nullptr);
    is_needed = is_needed || conversion.outgoing[i] != nullptr ||
                conversion.incoming[i] != nullptr;
  }
  return is_needed ? &conversions_.emplace_back(std::move(conversion))
                   : nullptr;
}

const Conversion* Converter::Widening(Type from, Type to) {
  if (from == to || !(from->has_parameter || to->has_parameter)) return nullptr;
  if (auto known = widenings_.find({from, to}); known != widenings_.end())
    return known->second;
  Type narrow = declarations_.Revealed(from);
  Type wide = declarations_.Revealed(to);
  // `Never` fits anything, and std casts some of its types to others.
  if (narrow->kind != wide->kind || narrow->name != wide->name ||
      narrow->arguments.size() != wide->arguments.size())
    return nullptr;
  Row own = EvidenceOf(narrow->row);
  Row offered = EvidenceOf(wide->row);
  bool hides_handlers = !offered.parameters.empty() && !own.empty() &&
                        own != offered && own.Without(offered).empty();
  const Conversion* conversion = Compose(
      narrow, hides_handlers, [&](size_t i, bool is_incoming, Variance) {
        return is_incoming ? Widening(wide->arguments[i], narrow->arguments[i])
                           : Widening(narrow->arguments[i], wide->arguments[i]);
      });
  return widenings_[{from, to}] = conversion;
}

// Finds the functions that go to the callee after it has started to run.
class Converter::ReturnPlanner {
 public:
  ReturnPlanner(Converter& converter, const Substitution& arguments)
      : converter_(converter), arguments_(arguments) {
    for (const Row& row : arguments.rows) passed_.Add({.labels = row.labels});
  }

  const Conversion* Plan(Type declared, bool goes_to_callee, bool is_late) {
    if (!declared->has_parameter) return nullptr;
    std::tuple key(declared, goes_to_callee, is_late);
    if (auto known = known_.find(key); known != known_.end())
      return known->second;
    declared = converter_.declarations_.Revealed(declared);
    if (declared->Is(TypeKind::kParameter)) return nullptr;
    bool is_ambiguous = !declared->row.parameters.empty() &&
                        passed_.Without(declared->row) != passed_;
    const Conversion* conversion = converter_.Compose(
        arguments_.Apply(declared), is_ambiguous && goes_to_callee && is_late,
        [&](size_t i, bool is_incoming, Variance use) {
          return Plan(declared->arguments[i], goes_to_callee != is_incoming,
                      is_late || is_incoming || use.gives);
        });
    return known_[key] = conversion;
  }

 private:
  Converter& converter_;
  const Substitution& arguments_;
  // The named effects that the call's effect arguments stand for.
  Row passed_;
  absl::flat_hash_map<std::tuple<Type, bool, bool>, const Conversion*> known_;
};

const Conversion* Converter::Returning(Type declared,
                                       const Substitution& arguments,
                                       bool is_argument) {
  return ReturnPlanner(*this, arguments).Plan(declared, is_argument, false);
}

// Leaves each type parameter of a declaration to one of two local functions.
class Converter::FieldPlanner {
 public:
  // `delegates` has each parameter's outgoing function, and then its incoming.
  FieldPlanner(Converter& converter, std::span<TypedNode* const> delegates)
      : converter_(converter), delegates_(delegates) {}

  const Conversion* Plan(Type type, bool goes_in) {
    if (!type->has_parameter) return nullptr;
    if (auto known = known_.find({type, goes_in}); known != known_.end())
      return known->second;
    Type seen = converter_.declarations_.Revealed(type);
    const Conversion* conversion =
        seen->Is(TypeKind::kParameter)
            ? &converter_.conversions_.emplace_back(Conversion{
                  .type = seen,
                  .delegate = delegates_[2 * seen->index + (goes_in ? 1 : 0)]})
            : converter_.Compose(
                  seen, false, [&](size_t i, bool is_incoming, Variance) {
                    return Plan(seen->arguments[i], goes_in != is_incoming);
                  });
    return known_[{type, goes_in}] = conversion;
  }

 private:
  Converter& converter_;
  std::span<TypedNode* const> delegates_;
  absl::flat_hash_map<std::pair<Type, bool>, const Conversion*> known_;
};

// The function is generic, so it also serves a type that recurs at other
// arguments.
Symbol Converter::FunctionFor(Type type) {
  Symbol name =
      Qualify(module_.module, "$convert." + Declarations::HeadOf(type).str());
  if (!written_.insert(name).second) return name;
  TypeData generic = *type;
  Generics generics{
      std::vector<Generic>(type->arguments.size(), {Symbol("T")})};
  Substitution identity = generics.Identity();
  generic.arguments = identity.types;
  type = Intern(generic);
  TypedBuilder build(module_, module_.functions.emplace_back(TypedFunction{
                                  .name = name,
                                  .generics = generics,
                                  .purpose = Purpose::kConversion,
                                  .source_name = Symbol(ShortName(name))}));
  TypedNodes parameters = {build.Bind(type)};
  for (Type argument : type->arguments) {
    parameters.push_back(build.Bind(Endomorphism(argument)));
    parameters.push_back(build.Bind(Endomorphism(argument)));
  }

  FieldPlanner planner(*this, std::span(parameters).subspan(1));
  TypedNodes arms;
  for (int tag = 0; tag < declarations_.ConstructorCount(type); ++tag) {
    TypedNodes binds = build.BindAll(declarations_.FieldsOf(type, tag));
    TypedNodes fields;
    for (const TypedNode* bind : binds)
      fields.push_back(
          Convert(planner.Plan(bind->type, false), build.Use(bind), build));
    arms.push_back(build.Arm(build.ConstructorPattern(type, tag, binds),
                             build.Construct(type, tag, fields)));
  }
  build.function().lambda = build.Lambda(
      parameters, build.Match(type, build.Use(parameters[0]), arms), type);
  return name;
}

TypedNode* Converter::AsFunction(const Conversion* conversion, Type type,
                                 TypedBuilder& build) {
  TypedNode* value = build.Bind(type);
  return build.Lambda({value}, Convert(conversion, build.Use(value), build),
                      type);
}

TypedNode* Converter::Wrap(const Conversion& conversion,
                           const TypedNode* function, TypedBuilder& build) {
  Type type = conversion.type;
  TypedNodes parameters = build.BindAll(type->parameters());
  TypedNodes arguments;
  for (size_t i = 0; i < parameters.size(); ++i)
    arguments.push_back(
        Convert(conversion.incoming[i], build.Use(parameters[i]), build));
  TypedNode* wrapper = build.Lambda(
      parameters,
      Convert(conversion.outgoing.back(),
              build.Apply(type->result(), build.Use(function), arguments),
              build),
      type->result(), type->row);
  bool may_be_continuation = parameters.size() == 1 &&
                             conversion.incoming[0] == nullptr &&
                             conversion.outgoing.back() == nullptr;
  return may_be_continuation
             ? build.Call(Std::kUnlessContinuation, type,
                          {build.Use(function), wrapper}, {type->arguments})
             : wrapper;
}

TypedNode* Converter::Convert(const Conversion* conversion, TypedNode* value,
                              TypedBuilder& build) {
  if (conversion == nullptr) return value;
  Type type = conversion->type;
  if (conversion->delegate != nullptr)
    return build.Apply(type, build.Use(conversion->delegate), {&value, 1});
  if (type->Is(TypeKind::kFunction)) {
    TypedNode* function = build.Bind(type);
    return build.Block({build.Let(function, value)},
                       Wrap(*conversion, function, build));
  }
  TypedNodes arguments = {value};
  if (IsList(type) || type->Is(TypeKind::kArray)) {
    arguments.push_back(
        AsFunction(conversion->outgoing[0], type->arguments[0], build));
    return build.Call(IsList(type) ? Std::kConvertedList : Std::kConvertedArray,
                      type, arguments, {type->arguments});
  }
  for (size_t i = 0; i < type->arguments.size(); ++i) {
    for (const Conversion* part :
         {conversion->outgoing[i], conversion->incoming[i]})
      arguments.push_back(AsFunction(part, type->arguments[i], build));
  }
  return build.Call(FunctionFor(type), type, arguments, {type->arguments});
}

}  // namespace dawn
