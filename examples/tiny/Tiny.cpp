// Tiny, a language of integers, functions and loops in Lisp's syntax. docs/tutorial.md walks through this file.
#include <hunch/Hunch.h>

#include <cctype>
#include <fstream>
#include <iostream>
#include <map>

namespace {

using namespace hunch;

/// A word, or a list in parentheses.
struct Form {
  int line = 0;
  std::string word;
  std::vector<Form> items;

  [[noreturn]] void fail(const std::string& what) const {
    throw std::runtime_error("line " + std::to_string(line) + ": " + what);
  }

  const Form& operator[](size_t index) const {
    if (index >= items.size()) fail("something is missing");
    return items[index];
  }
};

/// Reads forms up to a closing parenthesis or the end.
std::vector<Form> read(std::istream& input, int& line) {
  std::vector<Form> forms;
  for (char letter = 0; input.get(letter) && letter != ')';) {
    line += letter == '\n';
    if (std::isspace(static_cast<unsigned char>(letter))) continue;
    Form form{line};
    if (letter == '(') {
      form.items = read(input, line);
    } else {
      form.word = letter;
      while (input.peek() > ' ' && input.peek() != '(' && input.peek() != ')')
        form.word += static_cast<char>(input.get());
    }
    forms.push_back(std::move(form));
  }
  return forms;
}

/// Each function is a class with one static method, so that it can be defined by itself.
MethodRef functionNamed(const std::string& name, size_t arity) {
  return {MethodRef::Static, Type::named("tiny/" + name), "run", Type::Long, std::vector<Type>(arity, Type::Long)};
}

/// Every form leaves one long on the stack.
class Compiler {
public:
  Compiler(const MethodBuilder& code, MethodRef print) : code_(code), print_(std::move(print)) {}

  void emitSequence(const Form& form, size_t first) {
    emit(form[first]);
    for (size_t i = first + 1; i < form.items.size(); ++i) {
      code_.op("pop2");
      emit(form[i]);
    }
  }

  void emit(const Form& form) {
    code_.line(form.line);
    if (!form.word.empty()) return emitWord(form.word);
    const std::string& head = form[0].word;
    if (head == "do") return emitSequence(form, 1);
    if (head == "if") return emitIf(form);
    if (head == "while") return emitWhile(form);
    if (head == "let" || head == "set") {
      emit(form[2]);
      code_.op("dup2").store(head == "let" ? code_.local(form[1].word, Type::Long) : code_.find(form[1].word));
      return;
    }
    for (size_t i = 1; i < form.items.size(); ++i) emit(form[i]);
    code_.line(form.line);
    emitOperation(head, form.items.size() - 1);
  }

private:
  void emitWord(const std::string& word) {
    if (std::isdigit(static_cast<unsigned char>(word[word.size() > 1 && word[0] == '-' ? 1 : 0])))
      code_.push(int64_t{std::stoll(word)});
    else
      code_.load(word);
  }

  void emitOperation(const std::string& name, size_t arity) {
    if (name == "+" || name == "-" || name == "*") {
      code_.checked(name == "+" ? "ladd" : name == "-" ? "lsub" : "lmul", name + " fits");
    } else if (name == "/" || name == "%") {
      // Dividing by a constant is a multiplication.
      code_.promote(Type::Long, "divisor").op(name == "/" ? "ldiv" : "lrem");
    } else if (name == "<" || name == "=") {
      const Label no = code_.label();
      const Label done = code_.label();
      code_.op("lcmp").branch(name == "<" ? "ifge" : "ifne", no);
      code_.push(int64_t{1}).jump(done).bind(no).push(int64_t{0}).bind(done);
    } else {
      code_.call(name == "print" ? print_ : functionNamed(name, arity));
    }
  }

  void jumpUnless(const Form& condition, Label target) {
    emit(condition);
    code_.push(int64_t{0}).op("lcmp").branch("ifeq", target);
  }

  void emitIf(const Form& form) {
    const Label otherwise = code_.label();
    const Label done = code_.label();
    jumpUnless(form[1], otherwise);
    emit(form[2]);
    code_.jump(done).bind(otherwise);
    emit(form[3]);
    code_.bind(done);
  }

  void emitWhile(const Form& form) {
    const Label head = code_.here();
    const Label done = code_.label();
    jumpUnless(form[1], done);
    emitSequence(form, 2);
    code_.op("pop2").jump(head).bind(done).push(int64_t{0});
  }

  MethodBuilder code_;
  MethodRef print_;
};

/// For `hunch bench --method`. A parameter becomes a function that gives its value.
void bench(Engine& engine, const BenchRequest& request, std::map<std::string, ClassUnit>& units) {
  for (const auto& [name, value] : request.parameters) {
    ClassBuilder holder(functionNamed(name, 0).owner.className());
    holder.method("run", Type::Long, {}, Static).push(int64_t{std::stoll(value)}).ret();
    units.try_emplace(name, engine.newUnit()).first->second.define(holder);
  }
  if (!request.setup.empty()) engine.call<int64_t>(functionNamed(request.setup, 0));
  const Function method = engine.function(functionNamed(request.method, 0));
  request.repeat([&] { return method.call(); });
}

void run(Engine& engine, const std::string& path) {
  const MethodRef print = engine.bind("print", [](int64_t number) {
    std::cout << number << '\n';
    return number;
  });
  std::ifstream input(path);
  if (!input) throw std::runtime_error("cannot read " + path);
  int line = 1;
  std::map<std::string, ClassUnit> units; // By the name of the function.
  for (const Form& form : read(input, line)) {
    // (def (name parameter...) form...) is defined. Anything else becomes a function too, and is called.
    const bool isDefinition = form[0].word == "def";
    std::vector<Parameter> parameters;
    for (size_t i = 1; isDefinition && i < form[1].items.size(); ++i)
      parameters.push_back({form[1][i].word, Type::Long});
    const std::string name = isDefinition ? form[1][0].word : "top$";
    const MethodRef function = functionNamed(name, parameters.size());

    ClassBuilder holder(function.owner.className());
    MethodBuilder code = holder.sourceFile(path).method(function.name, Type::Long, parameters, Static);
    Compiler compiler(code, print);
    isDefinition ? compiler.emitSequence(form, 2) : compiler.emit(form);
    code.ret();
    // This replaces an earlier function of that name, for its callers too, and the old one is collected.
    units.try_emplace(name, engine.newUnit()).first->second.define(holder);
    if (!isDefinition) engine.call<int64_t>(function);
  }
  if (const std::optional<BenchRequest> request = BenchRequest::fromEnvironment()) bench(engine, *request, units);
}

} // namespace

int main(int count, char** words) try {
  if (count < 2) throw std::runtime_error("usage: tiny [-XX:...] FILE");
  EngineOptions options;
  options.flags.assign(words + 1, words + count - 1);
  Engine engine(options);
  run(engine, words[count - 1]);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
