#pragma once

#include "Datum.h"
#include "Globals.h"
#include "Primitives.h"

#include <deque>

namespace scheme {

struct Lambda;
struct Node;

/// A name has been resolved to one of these, so the tree needs no scopes.
struct Variable {
  std::string name;
  int uses = 0;
  bool isAssigned = false;
  bool isPending = false;   ///< Its definition has not been passed yet.
  bool isUsedEarly = false; ///< So it may be read before it has a value.
  bool isCaptured = false;
  Lambda* owner = nullptr;
  Lambda* value = nullptr; ///< If it is defined as a procedure.

  bool isBoxed() const { return isUsedEarly || (isAssigned && isCaptured); }
  bool alwaysHolds(const Lambda& lambda) const { return value == &lambda && !isAssigned && !isUsedEarly; }
};

struct Clause {
  std::vector<Variable*> parameters;
  bool hasRest = false; ///< The last parameter is a list of the other arguments.
  Node* body = nullptr;
};

struct Lambda {
  std::string name;
  Position where;
  std::vector<Clause> clauses;
  Lambda* outer = nullptr;
  std::vector<Variable*> captures;
};

struct Node {
  enum Kind {
    Unspecified,
    Constant,    ///< `datum`
    Local,       ///< `variable`
    Declare,     ///< Starts the scope of a `variable` that is defined later.
    Bind,        ///< Gives `variable` its first value.
    Assign,      ///< Gives it another.
    GetGlobal,   ///< `global`
    IsDefined,   ///< Tests `global`.
    SetGlobal,   ///< `global`, whether it is defined or not.
    If,          ///< A test and two branches.
    Or,          ///< The first child that is true.
    Sequence,    ///< The value is the last child's.
    Closure,     ///< `lambda`
    Closures,    ///< Each child binds a variable to a closure, and they may capture each other.
    Call,        ///< A procedure and its arguments.
    Primitive,   ///< `primitive` and its arguments.
    PrimitiveOn, ///< `primitive`, and a vector of its arguments.
    Loop,        ///< Named by `variable`: the first value of each of the `parameters`, and then the body.
    Jump,        ///< The next values for the loop of `variable`.
  };

  Kind kind = Unspecified;
  Position where;
  std::vector<Node*> children;
  const Datum* datum = nullptr;
  Variable* variable = nullptr;
  Global* global = nullptr;
  Lambda* lambda = nullptr;
  const scheme::Primitive* primitive = nullptr;
  std::vector<Variable*> parameters;
  int height = 1;
  bool containsLoop = false;
};

/// Owns the tree of one form at top level.
struct Tree {
  std::deque<Node> nodes;
  std::deque<Variable> variables;
  std::deque<Lambda> lambdas;
  std::deque<Datum> data;
};

/// Finds what each closure captures, and which nodes contain loops.
void analyze(Lambda& form);

} // namespace scheme
