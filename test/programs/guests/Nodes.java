// A tree interpreter: each hot function has code of its own, with the tree and the frame gone.
// EXPECT: Nodes$Function::call[hash] keeps no allocation
// EXPECT: Nodes$Function::call[fib] inlines Nodes$Function::call[fib]
// EXPECT: Nodes$Function::call[twice] inlines Nodes$Function::call[hash]
// EXPECT: Nodes$Function::call[hash] bets on stays_zero
// EXPECT: Nodes$While::run bets on loop_entry
// EXPECT: Nodes$Function::call[late] traps once for null_assert
import hunch.Speculation;
import hunch.Speculation.*;

public class Nodes {
    abstract static class Node { abstract long run(long[] frame); }

    static final class Number extends Node {
        @Stable("value") long value;
        Number(long value) { this.value = value; }
        long run(long[] frame) { return value; }
    }

    static final class Get extends Node {
        final int slot;
        Get(int slot) { this.slot = slot; }
        long run(long[] frame) { return frame[slot]; }
    }

    static final class Put extends Node {
        final int slot;
        final Node value;
        Put(int slot, Node value) { this.slot = slot; this.value = value; }
        long run(long[] frame) { return frame[slot] = value.run(frame); }
    }

    static final class Binary extends Node {
        final char operator;
        final Node left, right;
        Binary(Node left, char operator, Node right) { this.left = left; this.operator = operator; this.right = right; }

        long run(long[] frame) {
            long a = left.run(frame), b = right.run(frame);
            return switch (operator) {
                case '+' -> a + b;
                case '*' -> a * b;
                default -> a < b ? 1 : 0;
            };
        }
    }

    static final class If extends Node {
        final Node test, yes, no;
        If(Node test, Node yes, Node no) { this.test = test; this.yes = yes; this.no = no; }
        long run(long[] frame) { return test.run(frame) != 0 ? yes.run(frame) : no.run(frame); }
    }

    static final class While extends Node {
        @Stable("test") final Node test;
        @Stable("body") final Node body;
        While(Node test, Node body) { this.test = test; this.body = body; }

        @ForceInline("loop")
        long run(long[] frame) {
            while (test.run(frame) != 0) body.run(frame);
            return 0;
        }
    }

    static final class Block extends Node {
        @Stable("steps") final Node[] steps;
        Block(Node... steps) { this.steps = steps; }

        @Unroll("steps")
        long run(long[] frame) {
            long last = 0;
            for (Node step : steps) last = step.run(frame);
            return last;
        }
    }

    static final class Call extends Node {
        final Function callee;
        final Node argument;
        Call(Function callee, Node argument) { this.callee = callee; this.argument = argument; }
        long run(long[] frame) { return callee.call(argument.run(frame)); }
    }

    static final class Function {
        final String name;
        @Stable("body") Node body;
        Function(String name, Node body) { this.name = name; this.body = body; }

        @Specialize("function")
        long call(long argument) { return body.run(new long[] {argument, 0, 0}); }
    }

    static Node hash(long factor) {
        Node step = new Put(2, new Binary(new Binary(new Get(2), '*', new Number(factor)), '+', new Get(1)));
        Node next = new Put(1, new Binary(new Get(1), '+', new Number(1)));
        return new Block(new While(new Binary(new Get(1), '<', new Get(0)), new Block(step, next)), new Get(2));
    }

    static long repeat(Function function, int times) {
        long sum = 0;
        for (int i = 0; i < times; i++) sum = sum * 3 + function.call(i % 5);
        return sum;
    }

    public static void main(String[] args) {
        Function hash = new Function("hash", hash(31));
        System.out.println(repeat(hash, 2000));
        System.out.println(repeat(new Function("twice", new Call(hash, new Binary(new Get(0), '+', new Get(0)))), 2000));
        System.out.println(new Function("long", hash(33)).call(70_000));

        Function fib = new Function("fib", null);
        fib.body = new If(new Binary(new Get(0), '<', new Number(2)), new Get(0), new Binary(
            new Call(fib, new Binary(new Get(0), '+', new Number(-1))), '+', new Call(fib, new Binary(new Get(0), '+', new Number(-2)))));
        System.out.println(fib.call(18));

        Number unset = new Number(0);
        Function late = new Function("late", new Binary(new Get(0), '+', unset));
        System.out.println(repeat(late, 2000));
        unset.value = 8;
        System.out.println(repeat(late, 2000));
        System.out.println(hash.call(3) + " " + repeat(new Function(null, new Get(0)), 300));
    }
}
