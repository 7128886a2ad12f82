/** AST interpretation: a tree-walker with boxed values finds the longest Collatz chain below a limit. */
public class AstInterpreter extends Benchmark {
    abstract static class Node {
        abstract Object evaluate(Object[] frame);

        final long evaluateLong(Object[] frame) {
            return (Long) evaluate(frame);
        }

        final boolean evaluateBoolean(Object[] frame) {
            return (Boolean) evaluate(frame);
        }
    }

    enum Operator { ADD, MULTIPLY, DIVIDE, REMAINDER, LESS, EQUAL }

    static final class Literal extends Node {
        private final Object value;

        Literal(long value) {
            this.value = value;
        }

        @Override
        Object evaluate(Object[] frame) {
            return value;
        }
    }

    static final class Variable extends Node {
        final int slot;

        Variable(int slot) {
            this.slot = slot;
        }

        @Override
        Object evaluate(Object[] frame) {
            return frame[slot];
        }
    }

    static final class Assign extends Node {
        private final int slot;
        private final Node value;

        Assign(Variable target, Node value) {
            this.slot = target.slot;
            this.value = value;
        }

        @Override
        Object evaluate(Object[] frame) {
            return frame[slot] = value.evaluate(frame);
        }
    }

    static final class Binary extends Node {
        private final Node left;
        private final Operator operator;
        private final Node right;

        Binary(Node left, Operator operator, Node right) {
            this.left = left;
            this.operator = operator;
            this.right = right;
        }

        @Override
        Object evaluate(Object[] frame) {
            long a = left.evaluateLong(frame);
            long b = right.evaluateLong(frame);
            return switch (operator) {
                case ADD -> a + b;
                case MULTIPLY -> a * b;
                case DIVIDE -> a / b;
                case REMAINDER -> a % b;
                case LESS -> a < b;
                case EQUAL -> a == b;
            };
        }
    }

    static final class If extends Node {
        private final Node condition;
        private final Node then;
        private final Node otherwise;

        If(Node condition, Node then, Node otherwise) {
            this.condition = condition;
            this.then = then;
            this.otherwise = otherwise;
        }

        @Override
        Object evaluate(Object[] frame) {
            return condition.evaluateBoolean(frame) ? then.evaluate(frame) : otherwise.evaluate(frame);
        }
    }

    static final class While extends Node {
        private final Node condition;
        private final Node body;

        While(Node condition, Node... body) {
            this.condition = condition;
            this.body = new Block(body);
        }

        @Override
        Object evaluate(Object[] frame) {
            while (condition.evaluateBoolean(frame)) {
                body.evaluate(frame);
            }
            return null;
        }
    }

    static final class Block extends Node {
        private final Node[] statements;

        Block(Node... statements) {
            this.statements = statements;
        }

        @Override
        Object evaluate(Object[] frame) {
            Object last = null;
            for (Node statement : statements) {
                last = statement.evaluate(frame);
            }
            return last;
        }
    }

    static final class Call extends Node {
        private static final int FRAME_SIZE = 4;
        private final Node body;
        private final Node argument;

        Call(Node body, Node argument) {
            this.body = body;
            this.argument = argument;
        }

        @Override
        Object evaluate(Object[] frame) {
            Object[] callee = new Object[FRAME_SIZE];
            callee[0] = argument.evaluate(frame);
            return body.evaluate(callee);
        }
    }

    private final Node program = new Call(longestChain(), new Literal(400));

    AstInterpreter() {
        super(12, 143);
    }

    private static Node apply(Node left, Operator operator, long right) {
        return new Binary(left, operator, new Literal(right));
    }

    private static Node chainLength() {
        Variable n = new Variable(0);
        Variable steps = new Variable(1);
        Node isEven = apply(apply(n, Operator.REMAINDER, 2), Operator.EQUAL, 0);
        Node tripled = apply(n, Operator.MULTIPLY, 3);
        Node next = new If(isEven, apply(n, Operator.DIVIDE, 2), apply(tripled, Operator.ADD, 1));
        return new Block(
                new Assign(steps, new Literal(0)),
                new While(new Binary(new Literal(1), Operator.LESS, n),
                        new Assign(n, next),
                        new Assign(steps, apply(steps, Operator.ADD, 1))),
                steps);
    }

    private static Node longestChain() {
        Variable limit = new Variable(0);
        Variable i = new Variable(1);
        Variable length = new Variable(2);
        Variable best = new Variable(3);
        return new Block(
                new Assign(i, new Literal(1)),
                new Assign(best, new Literal(0)),
                new While(new Binary(i, Operator.LESS, limit),
                        new Assign(length, new Call(chainLength(), i)),
                        new If(new Binary(best, Operator.LESS, length), new Assign(best, length), best),
                        new Assign(i, apply(i, Operator.ADD, 1))),
                best);
    }

    @Override
    long round() {
        return program.evaluateLong(new Object[0]);
    }

    public static void main(String[] args) {
        new AstInterpreter().measure(args);
    }
}
