// EXPECT: Machines::registers keeps no allocation
// EXPECT: Machines::stack keeps no allocation
// EXPECT: Machines::objects keeps no allocation
// EXPECT: Machines::objects bets on loop_entry
// EXPECT: Machines::stack[fib] inlines Machines::stack[fib]
import hunch.Speculation;
import hunch.Speculation.*;

/** Bytecode interpreters of several shapes, each on short calls and on one long loop. */
public class Machines {
    static final int SET = 1, ADD = 2, MUL = 3, XOR = 4, EXIT_UNLESS_LESS = 5, JUMP = 6, RETURN = 7;
    static final int PUSH = 8, LOAD = 9, STORE = 10, LESS = 11, IF_NOT = 12, DIVIDE = 13, TABLE = 14, AND = 15, CALL = 16;

    static final class Function {
        final String name;
        @Stable("code") final int[] code;
        @Stable("table") int[] table;
        @Stable("callee") Function callee;

        Function(String name, int... code) {
            this.name = name;
            this.code = code;
        }
    }

    static long registers(@Specialize("function") Function function, long argument) {
        int[] code = function.code;
        long[] r = {argument, 0, 0, 0, 0, 0};
        for (int pc = 0; ; ) {
            pc = Speculation.mergePoint(pc, "pc");
            int a = code[pc + 1], b = code[pc + 2], c = code[pc + 3];
            switch (code[pc]) {
                case SET: r[a] = b; pc += 4; break;
                case ADD: r[a] = r[b] + r[c]; pc += 4; break;
                case MUL: r[a] = r[b] * r[c]; pc += 4; break;
                case XOR: r[a] = r[b] ^ r[c]; pc += 4; break;
                case EXIT_UNLESS_LESS: pc = r[b] < r[c] ? pc + 4 : a; break;
                case JUMP: pc = a; break;
                default: return r[a];
            }
        }
    }

    /** The stack pointer is a local, and the loop's test comes before the merge point. */
    static long stack(@Specialize("function") Function function, long argument) {
        int[] code = function.code;
        long[] stack = new long[12];
        stack[0] = argument;
        int sp = 4, pc = 0;
        while (pc < code.length) {
            Speculation.mergePoint(pc, "pc");
            switch (code[pc++]) {
                case PUSH: stack[sp++] = code[pc++]; break;
                case LOAD: stack[sp++] = stack[code[pc++]]; break;
                case STORE: stack[code[pc++]] = stack[--sp]; break;
                case ADD: sp--; stack[sp - 1] += stack[sp]; break;
                case MUL: sp--; stack[sp - 1] *= stack[sp]; break;
                case XOR: sp--; stack[sp - 1] ^= stack[sp]; break;
                case AND: sp--; stack[sp - 1] &= stack[sp]; break;
                case LESS: sp--; stack[sp - 1] = stack[sp - 1] < stack[sp] ? 1 : 0; break;
                case IF_NOT: pc = stack[--sp] == 0 ? code[pc] : pc + 1; break;
                case JUMP: pc = code[pc]; break;
                case TABLE: pc = function.table[(int) stack[--sp]]; break;
                case CALL: stack[sp - 1] = stack(function.callee, stack[sp - 1]); break;
                case DIVIDE:
                    sp--;
                    try {
                        stack[sp - 1] /= stack[sp];
                        pc++;
                    } catch (ArithmeticException e) {
                        pc = code[pc];
                    }
                    break;
                default: return stack[sp - 1];
            }
        }
        return stack[sp - 1];
    }

    static final class Frame {
        final long[] slots = new long[12];
        int sp = 4;

        void push(long value) { slots[sp++] = value; }

        long pop() { return slots[--sp]; }
    }

    static int branch(Frame frame, int target, int next) {
        if (frame.pop() == 0) return target;
        return next;
    }

    /** The frame is an object with the stack pointer in it, and a helper gives the next pc. */
    static long objects(@Specialize("function") Function function, long argument) {
        Frame frame = new Frame();
        frame.slots[0] = argument;
        for (int pc = 0; ; ) {
            pc = Speculation.mergePoint(pc, "pc");
            switch (function.code[pc++]) {
                case PUSH -> frame.push(function.code[pc++]);
                case LOAD -> frame.push(frame.slots[function.code[pc++]]);
                case STORE -> frame.slots[function.code[pc++]] = frame.pop();
                case ADD -> frame.push(frame.pop() + frame.pop());
                case MUL -> frame.push(frame.pop() * frame.pop());
                case XOR -> frame.push(frame.pop() ^ frame.pop());
                case LESS -> frame.push(frame.pop() > frame.pop() ? 1 : 0);
                case IF_NOT -> pc = branch(frame, function.code[pc], pc + 1);
                case JUMP -> pc = function.code[pc];
                default -> { return frame.pop(); }
            }
        }
    }

    static Function registerHash() {
        return new Function("hash", SET, 3, 31, 0, SET, 4, 5, 0, SET, 5, 1, 0, EXIT_UNLESS_LESS, 36, 1, 0,
            MUL, 2, 2, 3, ADD, 2, 2, 1, XOR, 2, 2, 4, ADD, 1, 1, 5, JUMP, 12, 0, 0, RETURN, 2, 0, 0);
    }

    static Function stackHash() {
        return new Function("hash", LOAD, 1, LOAD, 0, LESS, IF_NOT, 29,
            LOAD, 2, PUSH, 31, MUL, LOAD, 1, ADD, PUSH, 5, XOR, STORE, 2,
            LOAD, 1, PUSH, 1, ADD, STORE, 1, JUMP, 0, LOAD, 2, RETURN);
    }

    /** An odd argument enters the loop in its middle. */
    static Function irreducible() {
        return new Function("irreducible", LOAD, 0, PUSH, 1, AND, IF_NOT, 9, JUMP, 16,
            LOAD, 2, PUSH, 3, MUL, STORE, 2,
            LOAD, 2, LOAD, 1, ADD, STORE, 2, LOAD, 1, PUSH, 1, ADD, STORE, 1,
            LOAD, 0, LOAD, 1, LESS, IF_NOT, 9, LOAD, 2, RETURN);
    }

    /** Each turn picks one of four arms. One divides by zero now and then, and one leaves the stack higher. */
    static Function table() {
        Function function = new Function("table", LOAD, 1, PUSH, 1, ADD, STORE, 1, LOAD, 1, LOAD, 0, LESS, IF_NOT, 53,
            LOAD, 1, PUSH, 3, AND, TABLE,
            LOAD, 2, PUSH, 7, ADD, STORE, 2, JUMP, 0,
            LOAD, 2, LOAD, 1, PUSH, 1020, AND, DIVIDE, 45, LOAD, 2, ADD, STORE, 2, JUMP, 0,
            PUSH, 9, XOR, STORE, 2, JUMP, 0, 0, LOAD, 2, RETURN);
        function.table = new int[] {29, 20, 0, 20};
        return function;
    }

    static Function fibonacci() {
        Function function = new Function("fib", LOAD, 0, PUSH, 2, LESS, IF_NOT, 10, LOAD, 0, RETURN,
            LOAD, 0, PUSH, -1, ADD, CALL, LOAD, 0, PUSH, -2, ADD, CALL, ADD);
        function.callee = function;
        return function;
    }

    interface Machine { long run(Function function, long argument); }

    static void exercise(String name, Machine machine, Function looping, Function called) {
        long sum = machine.run(looping, 30_001);
        for (int i = 0; i < 1500; i++) sum = sum * 7 + machine.run(called, 5 + i % 4);
        System.out.println(name + " " + sum + " " + machine.run(looping, 3000));
    }

    public static void main(String[] args) {
        exercise("registers", Machines::registers, registerHash(), registerHash());
        exercise("stack", Machines::stack, stackHash(), stackHash());
        exercise("objects", Machines::objects, stackHash(), stackHash());
        exercise("irreducible", Machines::stack, irreducible(), irreducible());
        exercise("table", Machines::stack, table(), table());
        System.out.println(stack(fibonacci(), 21));
    }
}
