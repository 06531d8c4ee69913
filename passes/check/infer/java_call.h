// Java's constructors, methods and static fields, and `cast` (spec 9.1 to 9.3).
#pragma once

#include <vector>

#include "ir-schema/java/java.h"
#include "ir-schema/syntax/views.h"
#include "passes/check/foreign/java_classes.h"
#include "passes/check/infer/arguments.h"
#include "passes/check/infer/context.h"

namespace dawn::check {

// Null unless `node` is the name of an imported class.
const JavaClass* JavaClassNamed(Context& context, const SyntaxNode& node);

TypedNode* CheckJavaField(Context& context, const JavaClass& owner,
                          const DotSyntax& dot);

std::vector<JavaMethod> FindJavaMethods(const Context& context,
                                        const JavaClass& owner, Symbol name,
                                        bool on_class);

// With no `receiver`, it calls a static method or a constructor.
TypedNode* CallJava(Context& context, const JavaClass& owner,
                    TypedNode* receiver, const SyntaxNode& name, Span span,
                    Arguments& arguments, Type hint);

TypedNode* CheckCast(Context& context, Span span, Arguments& arguments,
                     Type hint);

// The target is known only now, as what follows a cast may be what says it.
void FinishCast(Context& context, TypedNode& cast, Span span);

}  // namespace dawn::check
