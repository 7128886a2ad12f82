/** A switch in a loop: a stack machine counts the steps of Collatz sequences. */
public class BytecodeLoop extends Benchmark {
    private static final byte PUSH = 0, LOAD = 1, STORE = 2, ADD = 3, MULTIPLY = 4, HALVE = 5, AND = 6, SUBTRACT = 7;
    private static final byte JUMP = 8, JUMP_IF_ZERO = 9, HALT = 10;

    private final byte[] code = {
        LOAD, 0, PUSH, 1, SUBTRACT, JUMP_IF_ZERO, 40,
        LOAD, 1, PUSH, 1, ADD, STORE, 1,
        LOAD, 0, PUSH, 1, AND, JUMP_IF_ZERO, 33,
        LOAD, 0, PUSH, 3, MULTIPLY, PUSH, 1, ADD, STORE, 0, JUMP, 0,
        LOAD, 0, HALVE, STORE, 0, JUMP, 0,
        HALT,
    };

    BytecodeLoop() {
        super(10, 59542L);
    }

    private static void run(byte[] code, long[] variables, long[] stack) {
        int top = -1;
        for (int pc = 0; ; ) {
            switch (code[pc++]) {
                case PUSH -> stack[++top] = code[pc++];
                case LOAD -> stack[++top] = variables[code[pc++]];
                case STORE -> variables[code[pc++]] = stack[top--];
                case ADD -> stack[--top] += stack[top + 1];
                case MULTIPLY -> stack[--top] *= stack[top + 1];
                case HALVE -> stack[top] >>= 1;
                case AND -> stack[--top] &= stack[top + 1];
                case SUBTRACT -> stack[--top] -= stack[top + 1];
                case JUMP -> pc = code[pc];
                case JUMP_IF_ZERO -> pc = stack[top--] == 0 ? code[pc] : pc + 1;
                default -> {
                    return;
                }
            }
        }
    }

    @Override
    long round() {
        long[] variables = new long[2];
        long[] stack = new long[8];
        for (int start = 1; start <= 1000; start++) {
            variables[0] = start;
            run(code, variables, stack);
        }
        return variables[1];
    }

    public static void main(String[] args) {
        new BytecodeLoop().measure(args);
    }
}
