import hunch.Speculation;
import hunch.Speculation.*;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.regex.Pattern;

/** A plain tree interpreter of a small dynamic language. docs/interpreter-tutorial.md makes it fast. */
public class Sprig {
    static final class Failure extends RuntimeException {
        Failure(int line, String message) { super(line + ": " + message); }
    }

    static final class Function {
        final String name;
        int parameters, slots;
        Node body;

        Function(String name) { this.name = name; }

        Object call(Object first, Object second, Object third) {
            Object[] frame = new Object[slots];
            frame[0] = first;
            frame[1] = second;
            frame[2] = third;
            return body.run(frame);
        }
    }

    abstract static class Node {
        final String file;
        final int line;

        Node(Token at) {
            file = at.file;
            line = at.line;
        }

        abstract Object run(Object[] frame);
    }

    static final class Literal extends Node {
        final Object value;
        Literal(Token at, Object value) { super(at); this.value = value; }
        Object run(Object[] frame) { return value; }
    }

    static final class Get extends Node {
        final int slot;
        Get(Token at, int slot) { super(at); this.slot = slot; }
        Object run(Object[] frame) { return frame[slot]; }
    }

    static final class Put extends Node {
        final int slot;
        final Node value;
        Put(Token at, int slot, Node value) { super(at); this.slot = slot; this.value = value; }
        Object run(Object[] frame) { return frame[slot] = value.run(frame); }
    }

    static final class Block extends Node {
        final Node[] steps;
        Block(Token at, List<Node> steps) { super(at); this.steps = steps.toArray(new Node[0]); }

        Object run(Object[] frame) {
            Object last = null;
            for (Node step : steps) last = step.run(frame);
            return last;
        }
    }

    static final class If extends Node {
        final Node test, yes, no;
        If(Token at, Node test, Node yes, Node no) { super(at); this.test = test; this.yes = yes; this.no = no; }
        Object run(Object[] frame) { return test.run(frame) != Boolean.FALSE ? yes.run(frame) : no.run(frame); }
    }

    static final class While extends Node {
        final Node test, body;
        While(Token at, Node test, Node body) { super(at); this.test = test; this.body = body; }

        Object run(Object[] frame) {
            while (test.run(frame) != Boolean.FALSE) body.run(frame);
            return null;
        }
    }

    static final class Operator extends Node {
        final char symbol;
        final Node left, right;
        Operator(Token at, Node left, Node right) { super(at); symbol = at.text.charAt(0); this.left = left; this.right = right; }

        Object run(Object[] frame) {
            Object a = left.run(frame), b = right.run(frame);
            if (a instanceof Long x && b instanceof Long y) return onIntegers(x, y);
            if (a instanceof Number x && b instanceof Number y) return onReals(x.doubleValue(), y.doubleValue());
            if (symbol == '=') return Objects.equals(a, b);
            if (symbol == '+' && (a instanceof String || b instanceof String)) return String.valueOf(a).concat(String.valueOf(b));
            throw new Failure(line, symbol + " needs numbers");
        }

        Object onIntegers(long x, long y) {
            if (y == 0 && (symbol == '/' || symbol == '%')) throw new Failure(line, "division by zero");
            return switch (symbol) {
                case '+' -> x + y;
                case '-' -> x - y;
                case '*' -> x * y;
                case '/' -> x / y;
                case '%' -> x % y;
                case '<' -> x < y;
                default -> x == y;
            };
        }

        Object onReals(double x, double y) {
            return switch (symbol) {
                case '+' -> x + y;
                case '-' -> x - y;
                case '*' -> x * y;
                case '/' -> x / y;
                case '%' -> x % y;
                case '<' -> x < y;
                default -> x == y;
            };
        }
    }

    static final class Call extends Node {
        final Function callee;
        final int count;
        final Node first, second, third;

        Call(Token at, Function callee, List<Node> arguments) {
            super(at);
            this.callee = callee;
            count = arguments.size();
            while (arguments.size() < MOST_PARAMETERS) arguments.add(new Literal(at, null));
            first = arguments.get(0);
            second = arguments.get(1);
            third = arguments.get(2);
        }

        Object run(Object[] frame) { return callee.call(first.run(frame), second.run(frame), third.run(frame)); }
    }

    static final class Print extends Node {
        final Node value;
        Print(Token at, Node value) { super(at); this.value = value; }

        Object run(Object[] frame) {
            System.out.println(value.run(frame));
            return null;
        }
    }

    static final int MOST_PARAMETERS = 3;

    record Token(String text, String file, int line) {}

    static final class Parser {
        private static final Pattern TOKEN = Pattern.compile(";.*|[()]|\"[^\"]*\"|[^\\s()]+");
        private final Deque<Token> tokens = new ArrayDeque<>();
        private final Map<String, Function> functions = new HashMap<>();
        private final List<Call> calls = new ArrayList<>();
        private final List<String> locals = new ArrayList<>();
        private int line;

        Parser(Path file) throws IOException {
            for (String text : Files.readString(file).replace("\uFEFF", "").lines().toList()) {
                line++;
                for (var match : TOKEN.matcher(text).results().toList())
                    if (!match.group().startsWith(";")) tokens.add(new Token(match.group(), file.toString(), line));
            }
        }

        /** Returns the function main. */
        Function parseProgram() {
            while (!tokens.isEmpty()) parseDefinition();
            for (Call call : calls)
                if (call.callee.body == null || call.callee.parameters != call.count)
                    throw new Failure(call.line, "no function " + call.callee.name + " takes " + call.count + " arguments");
            if (!functions.containsKey("main")) throw new Failure(line, "there is no function main");
            return functions.get("main");
        }

        private void parseDefinition() {
            for (String word : List.of("(", "def", "(")) expect(word);
            Token name = next();
            Function function = functions.computeIfAbsent(name.text, Function::new);
            if (function.body != null) throw new Failure(name.line, name.text + " is defined twice");
            locals.clear();
            for (Token token = next(); !token.text.equals(")"); token = next()) locals.add(token.text);
            if (locals.size() > MOST_PARAMETERS) throw new Failure(name.line, "a function takes at most three arguments");
            function.parameters = locals.size();
            function.body = new Block(name, parseRest());
            function.slots = Math.max(locals.size(), MOST_PARAMETERS);
        }

        private Node parse() {
            Token token = next();
            if (token.text.equals("(")) return parseForm(next());
            if (token.text.matches("-?\\d{1,18}")) return new Literal(token, Long.valueOf(token.text));
            if (token.text.matches("-?\\d+\\.\\d+")) return new Literal(token, Double.valueOf(token.text));
            if (token.text.matches("\".*\"")) return new Literal(token, token.text.replace("\"", ""));
            if (!locals.contains(token.text)) throw new Failure(token.line, "there is no variable " + token.text);
            return new Get(token, locals.indexOf(token.text));
        }

        private Node parseForm(Token head) {
            Node node;
            switch (head.text) {
                case "do" -> { return new Block(head, parseRest()); }
                case "while" -> { return new While(head, parse(), new Block(head, parseRest())); }
                case "if" -> node = new If(head, parse(), parse(), parse());
                case "print" -> node = new Print(head, parse());
                case "+", "-", "*", "/", "%", "<", "=" -> node = new Operator(head, parse(), parse());
                case "set" -> {
                    String name = next().text;
                    Node value = parse();
                    if (!locals.contains(name)) locals.add(name);
                    node = new Put(head, locals.indexOf(name), value);
                }
                default -> {
                    Call call = new Call(head, functions.computeIfAbsent(head.text, Function::new), parseRest());
                    calls.add(call);
                    return call;
                }
            }
            expect(")");
            return node;
        }

        private List<Node> parseRest() {
            List<Node> nodes = new ArrayList<>();
            while (tokens.isEmpty() || !tokens.peek().text.equals(")")) nodes.add(parse());
            next();
            return nodes;
        }

        private Token next() {
            if (tokens.isEmpty()) throw new Failure(line, "the program ends too soon");
            return tokens.remove();
        }

        private void expect(String text) {
            Token token = next();
            if (!token.text.equals(text)) throw new Failure(token.line, "expected " + text + ", and found " + token.text);
        }
    }

    public static void main(String[] args) {
        try {
            if (args.length != 1) throw new IOException("usage: Sprig FILE");
            new Parser(Path.of(args[0])).parseProgram().call(null, null, null);
        } catch (Failure | IOException e) {
            System.err.println(e instanceof Failure ? args[0] + ":" + e.getMessage() : e.toString());
            System.exit(1);
        }
    }
}
