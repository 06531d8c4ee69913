#include "passes/traits/derived.h"

#include "absl/functional/function_ref.h"
#include "ir-schema/std_table.h"

namespace dawn {
namespace {

class Deriver {
 public:
  Deriver(const Declarations& declarations, Type subject, TypedBuilder& build)
      : declarations_(declarations),
        subject_(subject),
        count_(declarations.ConstructorCount(subject)),
        build_(build) {}

  TypedNode* Eq(const TypedNode* a, const TypedNode* b) {
    return MatchEach(a, BoolType(), [&](int tag, const TypedNodes& left) {
      TypedNodes right = BindFields(tag);
      TypedNode* body = build_.Bool(true);
      for (size_t i = left.size(); i-- > 0;) {
        TypedNode* equal = Method(Std::kEq, BoolType(), {left[i], right[i]});
        // The last comparison is a tail call, so a long chain takes no stack.
        body = i + 1 == left.size()
                   ? equal
                   : build_.If(BoolType(), equal, body, build_.Bool(false));
      }
      return MatchOne(b, tag, right, body, build_.Bool(false));
    });
  }

  TypedNode* Ord(const TypedNode* a, const TypedNode* b) {
    TypedNodes statements;
    TypedNode* other_tag = build_.Temporary(
        MatchEach(b, IntType(),
                  [&](int tag, const TypedNodes&) { return build_.Int(tag); }),
        statements);
    return build_.Block(
        statements,
        MatchEach(a, IntType(), [&](int tag, const TypedNodes& left) {
          TypedNodes right = BindFields(tag);
          TypedNode* body = build_.Int(0);
          for (size_t i = left.size(); i-- > 0;) {
            TypedNode* compare =
                Method(Std::kCmp, IntType(), {left[i], right[i]});
            TypedNode* order = build_.Bind(IntType());
            body = i + 1 == left.size()
                       ? compare
                       : build_.Match(IntType(), compare,
                                      {build_.Arm(build_.Int(0), body),
                                       build_.Arm(order, build_.Use(order))});
          }
          return MatchOne(b, tag, right, body,
                          build_.Call(Std::kCmp, IntType(),
                                      {build_.Int(tag), build_.Use(other_tag)},
                                      {{IntType()}}));
        }));
  }

  TypedNode* Hash(const TypedNode* value) {
    if (IsChain()) return HashOfChain(value);
    return MatchEach(value, IntType(), [&](int tag, const TypedNodes& fields) {
      return HashOfFields(tag, fields);
    });
  }

  TypedNode* Digest(const TypedNode* value) {
    if (IsChain()) return DigestOfChain(value);
    return MatchEach(value, IntType(), [&](int tag, const TypedNodes& fields) {
      return DigestOfFields(build_.Int(tag), fields);
    });
  }

  TypedNode* Show(const TypedNode* value) {
    return ShowOnto(value, build_.String(""));
  }

  // Each field appends to the one string, so no text is copied once for each
  // level above it.
  TypedNode* Append(const TypedNode* value, const TypedNode* onto,
                    Edition edition) {
    const TypeDeclaration* type = subject_->Is(TypeKind::kNamed)
                                      ? &declarations_.GetType(subject_->name)
                                      : nullptr;
    bool is_record = type != nullptr && type->form == TypeForm::kRecord;
    return MatchEach(
        value, StringType(), [&](int tag, const TypedNodes& fields) {
          std::string text =
              type != nullptr ? type->constructors[tag].name.str() : "";
          TypedNode* out = build_.Use(onto);
          auto then = [&](const std::string& piece) {
            return build_.Concatenate({out, build_.String(piece)});
          };
          if (fields.empty()) return then(is_record ? text + " {}" : text);
          text += is_record ? " { " : "(";
          TypedNodes statements;
          for (size_t i = 0; i < fields.size(); ++i) {
            if (is_record)
              absl::StrAppend(
                  &text, type->constructors[tag].fields[i].name.str(),
                  Has(edition, Feature::kShowWithEquals) ? " = " : ": ");
            out = build_.Use(
                build_.Temporary(ShowOnto(fields[i], then(text)), statements));
            text = ", ";
          }
          return build_.Block(statements, then(is_record ? " }" : ")"));
        });
  }

 private:
  TypedNodes BindFields(int tag) {
    return build_.BindAll(declarations_.FieldsOf(subject_, tag));
  }

  TypedNode* Method(Std method, Type result, const TypedNodes& binds) {
    return build_.Call(method, result, build_.UseAll(binds),
                       {{binds[0]->type}});
  }

  TypedNode* ShowOnto(const TypedNode* bind, TypedNode* onto) {
    return build_.Call(Std::kShowOnto, StringType(), {build_.Use(bind), onto},
                       {{bind->type}});
  }

  // Whether the constructor's last field is of the type itself.
  bool IsLink(int tag) const {
    Types fields = declarations_.FieldsOf(subject_, tag);
    return !fields.empty() && fields.back() == subject_;
  }

  bool IsChain() const {
    for (int tag = 0; tag < count_; ++tag) {
      if (IsLink(tag)) return true;
    }
    return false;
  }

  TypedNode* Mix(TypedNode* so_far, TypedNode* part) {
    return build_.Call(Std::kMixHash, IntType(), {so_far, part});
  }

  TypedNode* HashOfFields(int tag, const TypedNodes& fields) {
    constexpr int kSeed = 1;
    TypedNode* hash = build_.Int(count_ > 1 ? 31 * kSeed + tag : kSeed);
    for (TypedNode* field : fields)
      hash = Mix(hash, Method(Std::kHash, IntType(), {field}));
    return hash;
  }

  // The last field's hash is only added, so a loop can sum along the chain.
  TypedNode* HashOfChain(const TypedNode* value) {
    TypedNode* cell = build_.Bind(subject_);
    TypedNode* sum = build_.Bind(IntType());
    int label = build_.NewId();
    TypedNode* step =
        MatchEach(cell, UnitType(), [&](int tag, TypedNodes fields) {
          if (!IsLink(tag))
            return build_.Exit(
                label,
                Mix(build_.Int(0),
                    build_.Prim(Primitive::kIntAdd, IntType(),
                                {HashOfFields(tag, fields), build_.Use(sum)})));
          TypedNode* rest = build_.Use(fields.back());
          fields.pop_back();
          return build_.Block({build_.Assign(sum, Mix(HashOfFields(tag, fields),
                                                      build_.Use(sum)))},
                              build_.Assign(cell, rest));
        });
    return build_.Block({build_.Let(cell, build_.Use(value), true),
                         build_.Let(sum, build_.Int(0), true)},
                        build_.Label(IntType(), label, build_.Loop(step)));
  }

  TypedNode* DigestOfFields(TypedNode* digest, const TypedNodes& fields) {
    for (TypedNode* field : fields)
      digest =
          build_.Call(Std::kMixDigest, IntType(),
                      {digest, Method(Std::kTableDigest, IntType(), {field})});
    return digest;
  }

  // A loop mixes in one link after another, so a long chain takes no stack.
  TypedNode* DigestOfChain(const TypedNode* value) {
    TypedNode* cell = build_.Bind(subject_);
    TypedNode* so_far = build_.Bind(IntType());
    int label = build_.NewId();
    TypedNode* step =
        MatchEach(cell, UnitType(), [&](int tag, TypedNodes fields) {
          TypedNode* start = build_.Call(Std::kMixDigest, IntType(),
                                         {build_.Use(so_far), build_.Int(tag)});
          if (!IsLink(tag))
            return build_.Exit(label, DigestOfFields(start, fields));
          TypedNode* rest = build_.Use(fields.back());
          fields.pop_back();
          return build_.Block(
              {build_.Assign(so_far, DigestOfFields(start, fields))},
              build_.Assign(cell, rest));
        });
    return build_.Block({build_.Let(cell, build_.Use(value), true),
                         build_.Let(so_far, build_.Int(0), true)},
                        build_.Label(IntType(), label, build_.Loop(step)));
  }

  TypedNode* MatchEach(
      const TypedNode* value, Type result,
      absl::FunctionRef<TypedNode*(int, const TypedNodes&)> body) {
    TypedNodes arms;
    for (int tag = 0; tag < count_; ++tag) {
      TypedNodes fields = BindFields(tag);
      arms.push_back(build_.Arm(
          build_.ConstructorPattern(subject_, tag, fields), body(tag, fields)));
    }
    return build_.Match(result, build_.Use(value), arms);
  }

  TypedNode* MatchOne(const TypedNode* value, int tag, const TypedNodes& fields,
                      TypedNode* body, TypedNode* otherwise) {
    return build_.Match(
        body->type, build_.Use(value),
        {build_.Arm(build_.ConstructorPattern(subject_, tag, fields), body),
         build_.Arm(build_.Wildcard(subject_), otherwise)});
  }

  const Declarations& declarations_;
  Type subject_;
  int count_;
  TypedBuilder& build_;
};

}  // namespace

TypedNode* DerivedBody(const Declarations& declarations, const Impl& impl,
                       Symbol method, Edition edition,
                       const TypedNodes& parameters, TypedBuilder& build) {
  Deriver deriver(declarations, impl.subject, build);
  if (impl.trait == Std::kEqTrait)
    return deriver.Eq(parameters.at(0), parameters.at(1));
  if (impl.trait == Std::kOrdTrait)
    return deriver.Ord(parameters.at(0), parameters.at(1));
  if (method == Std::kTableDigest) return deriver.Digest(parameters.at(0));
  if (method == Std::kShowOnto)
    return deriver.Append(parameters.at(0), parameters.at(1), edition);
  return impl.trait == Std::kHashTrait ? deriver.Hash(parameters.at(0))
                                       : deriver.Show(parameters.at(0));
}

}  // namespace dawn
