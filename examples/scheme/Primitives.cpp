#include "Primitives.h"

#include <map>

namespace scheme {

using hunch::Type;

namespace {

constexpr int kAny = Primitive::kAny;
constexpr Type::Primitive kObject = Primitive::kObject;

constexpr Primitive kPrimitives[] = {
    {"+", "Arithmetic.add", 2, kObject, Primitive::Fold, "100"},
    {"-", "Arithmetic.subtract", 2, kObject, Primitive::Fold},
    {"-", "Arithmetic.subtract", 1},
    {"*", "Arithmetic.multiply", 2, kObject, Primitive::Fold, "101"},
    {"/", "Arithmetic.divide", 2, kObject, Primitive::Fold},
    {"quotient truncate-quotient", "Arithmetic.quotient", 2},
    {"remainder truncate-remainder", "Arithmetic.remainder", 2},
    {"modulo floor-remainder", "Arithmetic.modulo", 2},
    {"=", "Arithmetic.same", 2, Type::Bool, Primitive::Chain},
    {"<", "Arithmetic.less", 2, Type::Bool, Primitive::Chain},
    {"<=", "Arithmetic.lessOrSame", 2, Type::Bool, Primitive::Chain},
    {">", "Arithmetic.greater", 2, Type::Bool, Primitive::Chain},
    {">=", "Arithmetic.greaterOrSame", 2, Type::Bool, Primitive::Chain},
    {"zero?", "Arithmetic.isZero", 1, Type::Bool},
    {"positive?", "Arithmetic.isPositive", 1, Type::Bool},
    {"negative?", "Arithmetic.isNegative", 1, Type::Bool},
    {"odd?", "Arithmetic.isOdd", 1, Type::Bool},
    {"even?", "Arithmetic.isEven", 1, Type::Bool},
    {"abs", "Arithmetic.abs", 1},
    {"max", "Arithmetic.max", 2, kObject, Primitive::Fold},
    {"min", "Arithmetic.min", 2, kObject, Primitive::Fold},
    {"/", "Numbers.reciprocal", 1},
    {"number? real? complex?", "Numbers.isNumber", 1, Type::Bool},
    {"exact-integer?", "Numbers.isExactInteger", 1, Type::Bool},
    {"exact?", "Numbers.isExact", 1, Type::Bool},
    {"inexact?", "Numbers.isInexact", 1, Type::Bool},
    {"nan?", "Numbers.isNan", 1, Type::Bool},
    {"integer?", "Numbers.isInteger", 1, Type::Bool},
    {"inexact exact->inexact", "Numbers.inexact", 1},
    {"exact inexact->exact", "Numbers.exact", 1},
    {"floor", "Numbers.floor", 1},
    {"ceiling", "Numbers.ceiling", 1},
    {"round", "Numbers.round", 1},
    {"truncate", "Numbers.truncate", 1},
    {"square", "Numbers.square", 1},
    {"exp", "Numbers.exp", 1},
    {"log", "Numbers.log", 1},
    {"sin", "Numbers.sin", 1},
    {"cos", "Numbers.cos", 1},
    {"tan", "Numbers.tan", 1},
    {"asin", "Numbers.asin", 1},
    {"acos", "Numbers.acos", 1},
    {"atan", "Numbers.atan", 1},
    {"atan", "Numbers.atan", 2},
    {"sqrt", "Numbers.sqrt", 1},
    {"exact-integer-sqrt", "Numbers.exactIntegerSqrt", 1},
    {"expt", "Numbers.expt", 2},
    {"gcd", "Numbers.gcd", 2, kObject, Primitive::Fold, "100"},
    {"lcm", "Numbers.lcm", 2, kObject, Primitive::Fold, "101"},
    {"bitwise-and logand", "Numbers.bitwiseAnd", 2, kObject, Primitive::Fold, "10-1"},
    {"bitwise-ior logior", "Numbers.bitwiseIor", 2, kObject, Primitive::Fold, "100"},
    {"bitwise-xor logxor", "Numbers.bitwiseXor", 2, kObject, Primitive::Fold, "100"},
    {"arithmetic-shift ash", "Numbers.arithmeticShift", 2},
    {"number->string", "NumberText.numberToString", 1},
    {"number->string", "NumberText.numberToString", 2},
    {"string->number", "NumberText.stringToNumber", 1},
    {"string->number", "NumberText.stringToNumber", 2},
    {"eq? eqv?", "Equality.isEqv", 2, Type::Bool},
    {"equal?", "Equality.isEqual", 2, Type::Bool},
    {"equal-hash string-hash symbol-hash", "Equality.equalHash", 1},
    {"null?", "Equality.isNull", 1, Type::Bool},
    {"pair?", "Equality.isPair", 1, Type::Bool},
    {"symbol?", "Equality.isSymbol", 1, Type::Bool},
    {"string?", "Equality.isString", 1, Type::Bool},
    {"char?", "Equality.isChar", 1, Type::Bool},
    {"vector?", "Equality.isVector", 1, Type::Bool},
    {"procedure?", "Equality.isProcedure", 1, Type::Bool},
    {"boolean?", "Equality.isBoolean", 1, Type::Bool},
    {"not", "Equality.not", 1, Type::Bool},
    {"cons", "Lists.cons", 2},
    {"car", "Lists.car", 1},
    {"cdr", "Lists.cdr", 1},
    {"set-car!", "Lists.setCar", 2, Type::Void},
    {"set-cdr!", "Lists.setCdr", 2, Type::Void},
    {"list", "Lists.list", kAny},
    {"length", "Lists.length", 1},
    {"list?", "Lists.isList", 1, Type::Bool},
    {"list-ref", "Lists.listRef", 2},
    {"list-set!", "Lists.listSet", 3, Type::Void},
    {"make-list", "Lists.makeList", 2},
    {"list-copy", "Lists.listCopy", 1},
    {"list-tail", "Lists.listTail", 2},
    {"last-pair", "Lists.lastPair", 1},
    {"reverse", "Lists.reverse", 1},
    {"append", "Lists.append", 2},
    {"append", "Lists.append", kAny},
    {"memq memv", "Lists.memv", 2},
    {"member", "Lists.member", 2},
    {"assq assv", "Lists.assv", 2},
    {"assoc", "Lists.assoc", 2},
    {"map", "Traversals.map", 2},
    {"map", "Traversals.map", kAny},
    {"for-each", "Traversals.forEach", 2, Type::Void},
    {"for-each", "Traversals.forEach", kAny, Type::Void},
    {"filter", "Traversals.filter", 2},
    {"fold-left", "Traversals.foldLeft", 3},
    {"fold-right", "Traversals.foldRight", 3},
    {"vector-for-each", "Traversals.vectorForEach", kAny, Type::Void},
    {"vector-map", "Traversals.vectorMap", kAny},
    {"string-for-each", "Traversals.stringForEach", 2, Type::Void},
    {"vector", "Vectors.vector", kAny},
    {"make-vector", "Vectors.makeVector", 1},
    {"make-vector", "Vectors.makeVector", 2},
    {"vector-copy", "Vectors.vectorCopy", 1},
    {"vector->list", "Vectors.vectorToList", 1},
    {"vector-length", "Vectors.vectorLength", 1},
    {"vector-ref", "Vectors.vectorRef", 2},
    {"vector-set!", "Vectors.vectorSet", 3, Type::Void},
    {"vector-fill!", "Vectors.vectorFill", 2, Type::Void},
    {"list->vector", "Vectors.listToVector", 1},
    {"string", "Strings.string", kAny},
    {"make-string", "Strings.makeString", 1},
    {"make-string", "Strings.makeString", 2},
    {"string-length", "Strings.stringLength", 1},
    {"string-ref", "Strings.stringRef", 2},
    {"string-copy", "Strings.stringCopy", 1},
    {"string->symbol", "Strings.stringToSymbol", 1},
    {"symbol->string", "Strings.symbolToString", 1},
    {"gensym", "Strings.gensym", 0},
    {"string-set!", "Strings.stringSet", 3, Type::Void},
    {"substring string-copy", "Strings.substring", 3},
    {"string-append", "Strings.stringAppend", kAny},
    {"string->list", "Strings.stringToList", 1},
    {"list->string", "Strings.listToString", 1},
    {"string=?", "Strings.stringSame", 2, Type::Bool, Primitive::Chain},
    {"string<?", "Strings.stringLess", 2, Type::Bool, Primitive::Chain},
    {"string>?", "Strings.stringGreater", 2, Type::Bool, Primitive::Chain},
    {"string<=?", "Strings.stringLessOrSame", 2, Type::Bool, Primitive::Chain},
    {"string>=?", "Strings.stringGreaterOrSame", 2, Type::Bool, Primitive::Chain},
    {"char=?", "Strings.charSame", 2, Type::Bool, Primitive::Chain},
    {"char<?", "Strings.charLess", 2, Type::Bool, Primitive::Chain},
    {"char>?", "Strings.charGreater", 2, Type::Bool, Primitive::Chain},
    {"char<=?", "Strings.charLessOrSame", 2, Type::Bool, Primitive::Chain},
    {"char>=?", "Strings.charGreaterOrSame", 2, Type::Bool, Primitive::Chain},
    {"char->integer", "Strings.charToInteger", 1},
    {"integer->char", "Strings.integerToChar", 1},
    {"char-upcase", "Strings.charUpcase", 1},
    {"char-downcase", "Strings.charDowncase", 1},
    {"char-upper-case?", "Strings.isCharUpperCase", 1, Type::Bool},
    {"char-lower-case?", "Strings.isCharLowerCase", 1, Type::Bool},
    {"char-alphabetic?", "Strings.isCharAlphabetic", 1, Type::Bool},
    {"char-numeric?", "Strings.isCharNumeric", 1, Type::Bool},
    {"char-whitespace?", "Strings.isCharWhitespace", 1, Type::Bool},
    {"make-eq-hashtable make-eqv-hashtable", "Table.makeEqvHashtable", 0},
    {"make-eq-hashtable make-eqv-hashtable", "Table.makeEqvHashtable", 1},
    {"make-hash-table make-equal-hash-table", "Table.makeHashTable", 0},
    {"make-hash-table", "Table.makeHashTable", 1},
    {"make-hashtable", "Table.makeHashtable", 2},
    {"hashtable? hash-table?", "Table.isHashtable", 1, Type::Bool},
    {"hashtable-size hash-table-size hash-table-count", "Table.hashtableSize", 1},
    {"hashtable-set! hash-table-set!", "Table.hashtableSet", 3, Type::Void},
    {"hashtable-delete! hash-table-delete!", "Table.hashtableDelete", 2, Type::Void},
    {"hashtable-contains? hash-table-contains? hash-table-exists?", "Table.hashtableContains", 2, Type::Bool},
    {"hashtable-keys", "Table.hashtableKeys", 1},
    {"hashtable-ref hash-table-ref/default", "Table.hashtableRef", 3},
    {"hashtable-update! hash-table-update!/default", "Table.hashtableUpdate", 4, Type::Void},
    {"hash-table-ref", "Table.hashTableRef", 2},
    {"hash-table-ref", "Table.hashTableRef", 3},
    {"hash-table-keys", "Table.hashTableKeys", 1},
    {"hash-table-values", "Table.hashTableValues", 1},
    {"hash-table->alist", "Table.hashTableToAlist", 1},
    {"display", "Printer.display", 1, Type::Void},
    {"write write-simple", "Printer.write", 1, Type::Void},
    {"write-string", "Printer.writeString", 1, Type::Void},
    {"write-char", "Printer.writeChar", 1, Type::Void},
    {"newline", "Printer.newline", 0, Type::Void},
    {"flush-output-port", "Printer.flushOutputPort", 0, Type::Void},
    {"values", "Control.values", kAny},
    {"call-with-values", "Control.callWithValues", 2, kObject, Primitive::Control},
    {"apply", "Control.apply", kAny, kObject, Primitive::Control},
    {"error", "Control.error", kAny, Type::Void},
    {"exit", "Control.exit", 0, Type::Void},
    {"exit", "Control.exit", 1, Type::Void},
    {"current-second", "Control.currentSecond", 0},
    {"current-jiffy", "Control.currentJiffy", 0},
    {"jiffies-per-second", "Control.jiffiesPerSecond", 0},
    {"call/cc call-with-current-continuation call/1cc", "Continuation.callWithCurrentContinuation", 1, kObject,
     Primitive::Control},
    {"dynamic-wind", "Wind.dynamicWind", 3},
};

constexpr std::string_view kUnsupportedSyntax =
    " cond-expand define-library define-record-type define-syntax define-values delay delay-force guard include "
    " include-ci let-syntax letrec-syntax parameterize syntax-error syntax-rules ";

constexpr std::string_view kUnsupportedProcedures =
    " angle binary-port? boolean=? bytevector bytevector-append bytevector-copy bytevector-copy! bytevector-length "
    " bytevector-u8-ref bytevector-u8-set! bytevector? call-with-input-file call-with-output-file call-with-port "
    " char-ci<=? char-ci<? char-ci=? char-ci>=? char-ci>? char-foldcase char-ready? close-input-port "
    " close-output-port close-port command-line current-error-port current-input-port current-output-port "
    " delete-file denominator digit-value emergency-exit environment eof-object eof-object? error-object-irritants "
    " error-object-message error-object? eval features file-error? file-exists? finite? floor-quotient floor/ "
    " force get-environment-variable get-environment-variables get-output-bytevector get-output-string imag-part "
    " infinite? input-port-open? input-port? interaction-environment load magnitude make-bytevector make-parameter "
    " make-polar make-promise make-rectangular numerator open-binary-input-file open-binary-output-file "
    " open-input-bytevector open-input-file open-input-string open-output-bytevector open-output-file "
    " open-output-string output-port-open? output-port? peek-char peek-u8 port? promise? raise raise-continuable "
    " rational? rationalize read read-bytevector read-bytevector! read-char read-error? read-line read-string "
    " read-u8 real-part string->utf8 string->vector string-ci<=? string-ci<? string-ci=? string-ci>=? string-ci>? "
    " string-copy! string-downcase string-fill! string-foldcase string-map string-upcase symbol=? textual-port? "
    " truncate/ u8-ready? utf8->string vector->string vector-append vector-copy! with-exception-handler "
    " with-input-from-file with-output-to-file write-bytevector write-shared write-u8 ";

bool hasWord(std::string_view words, std::string_view word) {
  return words.find(" " + std::string(word) + " ") != std::string_view::npos;
}

/// By their counts of arguments.
const std::map<int, const Primitive*>& overloadsOf(std::string_view name) {
  static const std::map<int, const Primitive*> kNone;
  static const auto kByName = [] {
    std::map<std::string_view, std::map<int, const Primitive*>> byName;
    for (const Primitive& primitive : kPrimitives) {
      const std::string_view names = primitive.names;
      for (size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
        end = names.find(' ', start);
        byName[names.substr(start, end - start)][primitive.count] = &primitive;
      }
    }
    return byName;
  }();
  return kByName.contains(name) ? kByName.at(name) : kNone;
}

} // namespace

hunch::MethodRef Primitive::method() const {
  const size_t dot = target.find('.');
  return {hunch::MethodRef::Static, Type::named("scheme/" + std::string(target.substr(0, dot))),
          std::string(target.substr(dot + 1)), result == kObject ? Type::object() : Type(result),
          count == kAny ? std::vector{Type::object().array()} : std::vector(count, Type::object())};
}

const Primitive* findPrimitive(std::string_view name, size_t count) {
  const auto& overloads = overloadsOf(name);
  for (const int wanted : {static_cast<int>(count), kAny})
    if (overloads.contains(wanted)) return overloads.at(wanted);
  return nullptr;
}

bool isPrimitive(std::string_view name) { return !overloadsOf(name).empty() || accessorPath(name); }

std::optional<std::string_view> accessorPath(std::string_view name) {
  if (name.size() < 4 || name.size() > 6 || name[0] != 'c' || name.back() != 'r') return std::nullopt;
  const std::string_view path = name.substr(1, name.size() - 2);
  return path.find_first_not_of("ad") == std::string_view::npos ? std::optional(path) : std::nullopt;
}

std::string wrapperOf(const std::string& name) {
  const auto clauseFor = [&](int count) {
    const std::string parameters = std::string(" a b c d").substr(0, 2 * static_cast<size_t>(count));
    return "((" + parameters + ") (" + name + parameters + "))";
  };
  std::string clauses = accessorPath(name) ? clauseFor(1) : "";
  for (const auto& [count, primitive] : overloadsOf(name)) {
    if (count != kAny) clauses += clauseFor(count);
    if (!primitive->identity.empty()) clauses += clauseFor(0);
    if (primitive->shape == Primitive::Fold)
      clauses += clauseFor(1) + "((a . r) (do ((a a (" + name + " a (car r))) (r r (cdr r))) ((null? r) a)))";
    if (primitive->shape == Primitive::Chain)
      clauses +=
          "((a . r) (do ((a a (car r)) (r r (cdr r))) ((or (null? r) (not (" + name + " a (car r)))) (null? r))))";
  }
  if (overloadsOf(name).contains(kAny)) clauses += "(all (" + name + " . all))";
  return "(case-lambda " + clauses + ")";
}

bool isUnsupportedSyntax(std::string_view name) { return hasWord(kUnsupportedSyntax, name); }
bool isUnsupportedProcedure(std::string_view name) { return hasWord(kUnsupportedProcedures, name); }

} // namespace scheme
