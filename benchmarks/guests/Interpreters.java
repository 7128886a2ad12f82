import hunch.Speculation;
import hunch.Speculation.*;

/**
 * One guest program on three interpreters, and as direct code.
 *
 * <p>usage: -Dkind=direct|registers|stack|tree Interpreters FUNCTIONS TURNS_FOR_EACH_CALL TURNS_IN_ALL
 */
public class Interpreters {
    interface Function { long call(long turns); }

    static long direct(long turns) {
        long hash = 0;
        for (long i = 0; i < turns; i++) hash = hash * 31 + i ^ 5;
        return hash;
    }

    static final int SET = 1, ADD = 2, MUL = 3, XOR = 4, UNLESS_LESS = 5, JUMP = 6, RETURN = 7, LOAD = 8, STORE = 9, LESS = 10;

    static final class Registers implements Function {
        @Stable("code") final int[] code = {SET, 4, 31, 0, SET, 5, 5, 0, SET, 1, 1, 0, UNLESS_LESS, 36, 2, 0,
            MUL, 3, 3, 4, ADD, 3, 3, 2, XOR, 3, 3, 5, ADD, 2, 2, 1, JUMP, 12, 0, 0, RETURN, 3, 0, 0};

        @Specialize("function")
        public long call(long turns) {
            long[] r = {turns, 0, 0, 0, 0, 0};
            for (int pc = 0; ; ) {
                pc = Speculation.mergePoint(pc, "pc");
                int a = code[pc + 1], b = code[pc + 2], c = code[pc + 3];
                pc += 4;
                switch (code[pc - 4]) {
                    case SET -> r[a] = b;
                    case ADD -> r[a] = r[b] + r[c];
                    case MUL -> r[a] = r[b] * r[c];
                    case XOR -> r[a] = r[b] ^ r[c];
                    case UNLESS_LESS -> pc = r[b] < r[c] ? pc : a;
                    case JUMP -> pc = a;
                    default -> { return r[a]; }
                }
            }
        }
    }

    static final class Stack implements Function {
        @Stable("code") final byte[] code = {LOAD, 1, LOAD, 0, LESS, UNLESS_LESS, 29, LOAD, 2, SET, 31, MUL, LOAD, 1, ADD,
            SET, 5, XOR, STORE, 2, LOAD, 1, SET, 1, ADD, STORE, 1, JUMP, 0, LOAD, 2, RETURN};

        @Specialize("function")
        public long call(long turns) {
            long[] slots = new long[16];
            slots[0] = turns;
            for (int pc = 0, top = 2; ; ) {
                pc = Speculation.mergePoint(pc, "pc");
                switch (code[pc++]) {
                    case SET -> slots[++top] = code[pc++];
                    case LOAD -> slots[++top] = slots[code[pc++]];
                    case STORE -> slots[code[pc++]] = slots[top--];
                    case ADD -> slots[--top] += slots[top + 1];
                    case MUL -> slots[--top] *= slots[top + 1];
                    case XOR -> slots[--top] ^= slots[top + 1];
                    case LESS -> slots[--top] = slots[top] < slots[top + 1] ? 1 : 0;
                    case UNLESS_LESS -> pc = slots[top--] == 0 ? code[pc] : pc + 1;
                    case JUMP -> pc = code[pc];
                    default -> { return slots[top]; }
                }
            }
        }
    }

    abstract static class Node { abstract long run(long[] frame); }

    static final class Number extends Node {
        final long value;
        Number(long value) { this.value = value; }
        @ForceInline("node") long run(long[] frame) { return value; }
    }

    static final class Get extends Node {
        final int slot;
        Get(int slot) { this.slot = slot; }
        @ForceInline("node") long run(long[] frame) { return frame[slot]; }
    }

    static final class Put extends Node {
        final int slot;
        final Node value;
        Put(int slot, Node value) { this.slot = slot; this.value = value; }
        @ForceInline("node") long run(long[] frame) { return frame[slot] = value.run(frame); }
    }

    abstract static class Pair extends Node {
        @Stable("child") Node a, b;
        Node of(Node a, Node b) { this.a = a; this.b = b; return this; }
    }

    static final class Add extends Pair { @ForceInline("node") long run(long[] f) { return a.run(f) + b.run(f); } }
    static final class Mul extends Pair { @ForceInline("node") long run(long[] f) { return a.run(f) * b.run(f); } }
    static final class Xor extends Pair { @ForceInline("node") long run(long[] f) { return a.run(f) ^ b.run(f); } }
    static final class Less extends Pair { @ForceInline("node") long run(long[] f) { return a.run(f) < b.run(f) ? 1 : 0; } }
    static final class Then extends Pair { @ForceInline("node") long run(long[] f) { a.run(f); return b.run(f); } }
    static final class While extends Pair { @ForceInline("node") long run(long[] f) { while (a.run(f) != 0) b.run(f); return 0; } }

    static final class Tree implements Function {
        final Node body;

        Tree() {
            Node step = new Put(2, new Xor().of(new Add().of(new Mul().of(new Get(2), new Number(31)), new Get(1)), new Number(5)));
            Node next = new Put(1, new Add().of(new Get(1), new Number(1)));
            body = new Then().of(new While().of(new Less().of(new Get(1), new Get(0)), new Then().of(step, next)), new Get(2));
        }

        @Specialize("function")
        public long call(long turns) { return body.run(new long[] {turns, 0, 0}); }
    }

    static final class Direct implements Function {
        public long call(long turns) { return direct(turns); }
    }

    /** They last from one call of main to the next, which `hunch bench --method main` times. */
    static Function[] functions;

    static void makeFunctions(String kind, int count) {
        functions = new Function[count];
        for (int i = 0; i < count; i++)
            functions[i] = switch (kind) {
                case "registers" -> new Registers();
                case "stack" -> new Stack();
                case "tree" -> new Tree();
                default -> new Direct();
            };
    }

    public static void main(String[] args) {
        if (functions == null) makeFunctions(System.getProperty("kind"), Integer.parseInt(args[0]));
        long turns = Long.parseLong(args[1]), sum = 0;
        for (long i = 0, calls = Long.parseLong(args[2]) / turns; i < calls; i++)
            sum += functions[(int) (i % functions.length)].call(turns + (i & 1));
        System.out.println(sum);
    }
}
